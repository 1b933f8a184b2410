//! The props' broad phase: a bounding volume hierarchy over one loose bounding sphere for each prop, its "claim".
//!
//! What a search finds does not depend on the hierarchy's history, but the order does.

use hecs::Entity;
use rapier3d_f64::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d_f64::prelude::RigidBodyHandle;

use crate::geometry::{Aabb, Ball};

/// A claim only widens the branches above it, so the index is built again after this many for each prop.
const CLAIMS_BETWEEN_BUILDS: usize = 8;

pub type Claim = (Entity, Ball);

#[derive(Clone, Default)]
pub struct BroadPhase {
    index: Bvh,
    /// Each prop's claim, by the index of its rigid body.
    claims: Vec<Option<Claim>>,
    since_built: usize,
    /// The bounds of the colliders that were added since the last step. Props near them must go to the contact solver.
    pub intrusions: Vec<Aabb>,
}

impl BroadPhase {
    pub fn claim(&mut self, claims: &[(RigidBodyHandle, Claim)]) {
        for (body, claim) in claims {
            self.claims.resize(self.claims.len().max(body_index(*body) + 1), None);
            self.claims[body_index(*body)] = Some(*claim);
        }
        self.since_built += claims.len();
        if self.since_built > CLAIMS_BETWEEN_BUILDS * self.claims.len() || 2 * claims.len() > self.claims.len() {
            let leaves = self.claims.iter().enumerate().filter_map(|(slot, it)| Some((slot, it.as_ref()?.1.bounds())));
            self.index = index_of(leaves.collect());
            self.since_built = 0;
        } else {
            for (body, (_, ball)) in claims {
                self.index.insert(ball.bounds(), body_index(*body) as u32);
            }
        }
    }

    pub fn remove(&mut self, body: RigidBodyHandle) {
        if self.claims.get_mut(body_index(body)).and_then(Option::take).is_some() {
            self.index.remove(body_index(body) as u32);
        }
    }

    /// The claims whose bounds meet `region`.
    pub fn claims_near<'a>(&'a self, region: &'a Aabb) -> impl Iterator<Item = Claim> {
        self.index.intersect_aabb(region).filter_map(|slot| self.claims[slot as usize])
    }
}

fn index_of(leaves: Vec<(usize, Aabb)>) -> Bvh {
    if leaves.len() > 2 {
        return Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    }
    // Parry's builder takes one or two leaves to be numbered from 0, which these need not be.
    let mut index = Bvh::new();
    for (slot, bounds) in leaves {
        index.insert(bounds, slot as u32);
    }
    index
}

/// The index of a body in Rapier's own list.
pub fn body_index(handle: RigidBodyHandle) -> usize {
    handle.into_raw_parts().0 as usize
}
