//! Standing in a cleft: faces that are each too steep to stand on can hold the capsule up between them.

use glam::{DMat3, DVec3};
use smallvec::SmallVec;

use super::Mover;
use super::contacts::Contact;

/// Only this many of the nearest faces are tried, which bounds the work in a finely cut hollow.
const MAX_FACES: usize = 12;

/// The ground that two or three of `contacts` make together, as one contact under the feet.
pub fn ground(mover: &Mover<'_>, contacts: &[Contact]) -> Option<Contact> {
    let mut faces: SmallVec<[&Contact; 8]> =
        contacts.iter().filter(|contact| !mover.is_walkable(contact.normal)).collect();
    faces.sort_by(|a, b| a.gap.total_cmp(&b.gap));
    faces.truncate(MAX_FACES);
    let mut found: SmallVec<[Contact; 4]> = SmallVec::new();
    for (second, b) in faces.iter().enumerate() {
        for (first, a) in faces[..second].iter().enumerate() {
            let cosine = a.normal.dot(b.normal);
            let shares = [a.normal.y - cosine * b.normal.y, b.normal.y - cosine * a.normal.y];
            found.extend(joined(mover, &[a, b], &shares));
            for c in &faces[..first] {
                let normals = DMat3::from_cols(a.normal, b.normal, c.normal);
                if normals.determinant().abs() > 1e-6 {
                    found.extend(joined(mover, &[a, b, c], &normals.inverse().y_axis.to_array()));
                }
            }
        }
    }
    found.into_iter().min_by(|a, b| (a.gap / a.normal.y).total_cmp(&(b.gap / b.normal.y)))
}

/// `shares` say how much of the weight each face bears. None can pull, and what they leave must be a gentle slope.
fn joined(mover: &Mover<'_>, faces: &[&Contact], shares: &[f64]) -> Option<Contact> {
    if shares.iter().any(|share| *share < 1e-6) {
        return None;
    }
    let push: DVec3 = faces.iter().zip(shares).map(|(face, share)| face.normal * *share).sum();
    let gap: f64 = faces.iter().zip(shares).map(|(face, share)| face.gap * share).sum();
    let normal = push.try_normalize().filter(|normal| mover.is_walkable(*normal))?;
    let prop = if faces.iter().all(|face| face.prop.is_some()) { faces[0].prop } else { None };
    Some(Contact {
        point: mover.capsule.bottom(mover.feet),
        normal,
        face: Some(normal),
        gap: gap / push.length(),
        prop,
    })
}
