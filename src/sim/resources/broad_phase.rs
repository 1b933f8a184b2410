//! An index of the balls that props have claimed. What it finds does not depend on its history, but the order does.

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
    /// By the place of the prop's body.
    claims: Vec<Option<Claim>>,
    since_built: usize,
    /// The bounds of what has been put among the props since the last step.
    pub intrusions: Vec<Aabb>,
}

impl BroadPhase {
    pub fn claim(&mut self, claims: &[(RigidBodyHandle, Claim)]) {
        for (body, claim) in claims {
            self.claims.resize(self.claims.len().max(place_of(*body) + 1), None);
            self.claims[place_of(*body)] = Some(*claim);
        }
        self.since_built += claims.len();
        if self.since_built > CLAIMS_BETWEEN_BUILDS * self.claims.len() || 2 * claims.len() > self.claims.len() {
            let leaves =
                self.claims.iter().enumerate().filter_map(|(place, it)| Some((place, it.as_ref()?.1.bounds())));
            (self.index, self.since_built) = (Bvh::from_iter(BvhBuildStrategy::Binned, leaves), 0);
        } else {
            claims.iter().for_each(|(body, (_, ball))| self.index.insert(ball.bounds(), place_of(*body) as u32));
        }
    }

    pub fn give_up(&mut self, body: RigidBodyHandle) {
        if self.claims.get_mut(place_of(body)).and_then(Option::take).is_some() {
            self.index.remove(place_of(body) as u32);
        }
    }

    /// Those whose bounds meet `region`.
    pub fn near<'a>(&'a self, region: &'a Aabb) -> impl Iterator<Item = Claim> {
        self.index.intersect_aabb(region).filter_map(|place| self.claims[place as usize])
    }
}

/// Where a body is in Rapier's own list.
pub fn place_of(handle: RigidBodyHandle) -> usize {
    handle.into_raw_parts().0 as usize
}
