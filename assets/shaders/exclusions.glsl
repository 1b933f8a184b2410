// The boxes in which bodies have no water, each scaled to a unit box.

uniform mat4 exclusions[MAX_EXCLUSIONS];
uniform int exclusion_count;

bool is_excluded(vec3 point) {
    for (int index = 0; index < exclusion_count; index++) {
        if (all(lessThan(abs((exclusions[index] * vec4(point, 1.0)).xyz), vec3(1.0)))) return true;
    }
    return false;
}
