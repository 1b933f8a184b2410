//! Tests of what is kept about the contacts between props.

use super::parse;
use crate::scene::Assets;
use crate::sim::Sim;
use crate::sim::resources::body_index;

#[test]
fn the_props_that_count_as_touching_are_those_that_rapier_has_in_contact() {
    let mut text = "format = 2\nwater.w = { kind = 'ocean', level = 1 }\nsolids.s.size = [4, 0.5, 4]\n".to_owned();
    for n in 0..40 {
        let position = [f64::from(n % 3), 1.0 + 1.1 * f64::from(n / 3), 0.1 * f64::from(n % 7)];
        text += &format!("props.p{n} = {{ position = {position:?}, density = {} }}\n", 0.4 + 0.3 * f64::from(n % 4));
    }
    text += "timeline = [{ at = 1, delete = ['props.p3'], set = { 'props.p4.position' = [50, 0, 0] } },
        { at = 2, set = { 'props.p7.size' = [0.3, 0.3, 0.3], 'props.p8.enabled' = false } },
        { at = 3, delete = ['solids.s'], spawn = { 'props.late' = { position = [1, 5, 0] } } }]";
    let mut sim = Sim::new(parse(&text).unwrap().scene, Assets::default());
    let mut most = 0;
    while !sim.has_lasted(8.0) {
        sim.step();
        let physics = &sim.world().physics;
        let touching = physics.touching();
        for (handle, body) in physics.world.bodies.iter() {
            let mut pairs = physics.world.narrow_phase.contact_pairs_with(body.colliders()[0]);
            assert_eq!(touching[body_index(handle)], pairs.any(|pair| pair.has_any_active_contact()), "{}", sim.time());
        }
        most = most.max(touching.iter().filter(|is_touching| **is_touching).count());
    }
    assert!(most > 10);
}
