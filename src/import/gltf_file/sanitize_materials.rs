//! Repairs a glTF file's materials before the crate reads them. An invalid one becomes the default, and spoils no
//! other.

use anyhow::Result;
use gltf::json::validation::{Error, Validate};
use gltf::json::{Path, Root};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::json::{items, primitives};

/// Problems beyond this many are summed up in one warning.
const MAX_WARNINGS: usize = 8;

pub fn root_with_valid_materials(mut json: Value, warnings: &mut Vec<String>) -> Result<Root> {
    for material in items(&mut json, "materials") {
        convert_specular_glossiness(material);
    }
    // Each list keeps its length, since other lists refer to its items by index.
    let [materials, textures, samplers, images] = ["materials", "textures", "samplers", "images"].map(|key| {
        let written: Vec<Value> = items(&mut json, key).map(Value::take).collect();
        if let Some(list) = json.get_mut(key) {
            *list = vec![json!({}); written.len()].into();
        }
        written
    });
    let mut flaws = Vec::new();
    for primitive in primitives(&mut json).filter_map(Value::as_object_mut) {
        let is_missing = |index: &Value| index.as_u64().is_none_or(|index| index >= materials.len() as u64);
        if primitive.get("material").is_some_and(is_missing)
            && let Some(index) = primitive.remove("material")
        {
            flaws.push(format!("a mesh's material {index}, which is not there"));
        }
    }
    let mut root: Root = serde_json::from_value(json)?;
    root.materials = valid_items(&root, "materials", materials, &mut flaws)?;
    root.textures = valid_items(&root, "textures", textures, &mut flaws)?;
    root.samplers = valid_items(&root, "samplers", samplers, &mut flaws)?;
    root.images = valid_items(&root, "images", images, &mut flaws)?;

    flaws.dedup();
    if flaws.len() > MAX_WARNINGS {
        let more = flaws.split_off(MAX_WARNINGS).len();
        flaws.push(format!("{more} more of its materials and textures"));
    }
    warnings.extend(flaws.iter().map(|flaw| format!("it is drawn without {flaw}")));
    Ok(root)
}

/// The items of the list `key`, with an empty one for each that is not valid.
fn valid_items<T>(root: &Root, key: &str, written: Vec<Value>, flaws: &mut Vec<String>) -> Result<Vec<T>>
where
    T: DeserializeOwned + Validate,
{
    let mut valid = Vec::new();
    for (index, item) in written.into_iter().enumerate() {
        let read = serde_json::from_value::<T>(item).map_err(|error| error.to_string()).and_then(|item| {
            let mut flaw = None;
            let mut note = |path: &dyn Fn() -> Path, error: Error| flaw = Some(format!("{}: {error}", path()));
            item.validate(root, || Path::new().field(key).index(index), &mut note);
            flaw.map_or(Ok(item), Err)
        });
        valid.push(match read {
            Ok(item) => item,
            Err(flaw) => {
                flaws.push(format!("{key}[{index}], which is not valid glTF: {flaw}"));
                serde_json::from_value(json!({}))?
            }
        });
    }
    Ok(valid)
}

/// Uses the diffuse colour and texture as the base colour and texture, unless the exporter has written those too.
fn convert_specular_glossiness(material: &mut Value) {
    /// The reflectance of a non-metal. A diffuse colour that is darker than this is a metal's.
    const DIELECTRIC: f64 = 0.04;
    let written = material["extensions"]["KHR_materials_pbrSpecularGlossiness"].clone();
    let base = &material["pbrMetallicRoughness"];
    let has_colour =
        base["baseColorFactor"].as_array().is_some_and(|rgba| rgba.iter().any(|it| it.as_f64() != Some(1.0)));
    if !written.is_object()
        || !base["baseColorTexture"].is_null()
        || (has_colour && written["diffuseTexture"].is_null())
    {
        return;
    }
    let mut color: [f64; 4] = serde_json::from_value(written["diffuseFactor"].clone()).unwrap_or([1.0; 4]);
    // A metal's colour is its specular colour.
    if color[..3].iter().all(|channel| *channel < DIELECTRIC)
        && let Ok(specular) = serde_json::from_value::<[f64; 3]>(written["specularFactor"].clone())
        && written["specularGlossinessTexture"].is_null()
    {
        color[..3].copy_from_slice(&specular);
    }
    material["pbrMetallicRoughness"] =
        json!({ "baseColorFactor": color, "baseColorTexture": written["diffuseTexture"] });
}
