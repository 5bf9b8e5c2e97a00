//! rapier's world, and how it is saved without a level's triangles.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;
use plugin_api::TICKS_PER_SECOND;
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use super::seams::Seams;
use crate::form::{Form, Kind};

pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

#[derive(Serialize, Deserialize, Clone, Default)]
pub struct Solver {
    pub islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    pub narrow_phase: NarrowPhase,
    pub bodies: RigidBodySet,
    pub joints: ImpulseJointSet,
    /// They are saved apart, by `without_forms`.
    #[serde(skip)]
    pub colliders: ColliderSet,
}

/// What rapier keeps only to save allocating it again.
#[derive(Default)]
pub struct Workspace {
    pipeline: PhysicsPipeline,
    sweeper: CCDSolver,
}

/// A collider whose shape comes from a form: the form's id, and the patch if it is a mesh.
#[derive(Serialize, Deserialize, Clone, Copy)]
pub struct Borrowed {
    pub collider: ColliderHandle,
    pub form: u64,
    pub patch: u32,
}

pub fn shape_of(form: &Form, patch: u32) -> SharedShape {
    match &form.kind {
        Kind::Hull(shape) => shape.clone(),
        Kind::Mesh(mesh) => mesh.patch(patch).clone(),
    }
}

impl Solver {
    /// Returns the bodies whose numbers have become NaN in it.
    pub fn step(
        &mut self,
        workspace: &mut Workspace,
        gravity: Vec3,
        seams: &Seams,
    ) -> Vec<RigidBodyHandle> {
        workspace.pipeline.step(
            gravity,
            &IntegrationParameters { dt: TICK_SECONDS, ..IntegrationParameters::default() },
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut MultibodyJointSet::new(),
            &mut SoftBodySet::new(),
            &mut workspace.sweeper,
            seams,
            &(),
        );
        workspace.pipeline.quarantine().bodies().to_vec()
    }

    /// Its colliders and joints go with it.
    pub fn remove(&mut self, body: RigidBodyHandle) {
        let Self { islands, bodies, colliders, joints, .. } = self;
        let (mut chains, mut soft) = (MultibodyJointSet::new(), SoftBodySet::new());
        bodies.remove(body, islands, colliders, joints, &mut chains, &mut soft, true);
    }

    /// The colliders, with a stand-in for each borrowed shape.
    pub fn without_forms(&self, borrowed: impl Iterator<Item = Borrowed>) -> ColliderSet {
        let (mut colliders, stand_in) = (self.colliders.clone(), SharedShape::ball(1.0));
        borrowed.for_each(|it| colliders[it.collider].set_shape(stand_in.clone()));
        colliders
    }

    /// Undoes `without_forms`. A form that is no longer listed is about to be removed anyway.
    pub fn put_back(
        &mut self,
        colliders: ColliderSet,
        borrowed: impl Iterator<Item = Borrowed>,
        forms: &HashMap<u64, Arc<Form>>,
    ) {
        self.colliders = colliders;
        let mut scratch = Self { bodies: self.bodies.clone(), ..Self::default() };
        for Borrowed { collider, form, patch } in borrowed {
            let collider = &mut self.colliders[collider];
            forms.get(&form).inspect(|form| collider.set_shape(shape_of(form, patch)));
            // Fixed bodies have no contacts to work out.
            let body = collider.parent().and_then(|body| scratch.bodies.get_mut(body));
            body.into_iter().for_each(|body| body.set_body_type(RigidBodyType::Fixed, false));
        }
        // rapier would wake what touches a changed collider, and forget its contacts. Only a step
        // clears the note of a change, so one is run on a world that is then thrown away.
        CollisionPipeline::new().step(
            0.0,
            &mut scratch.islands,
            &mut scratch.broad_phase,
            &mut scratch.narrow_phase,
            &mut scratch.bodies,
            &mut self.colliders,
            &(),
            &(),
        );
    }
}
