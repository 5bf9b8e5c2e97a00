//! Works out the poses of a frame, and joins the looks that differ in nothing else.

use std::collections::HashMap;
use std::sync::Arc;

use cabinet_media::Model;
use glam::Vec4;
use plugin_api::abi::Instance;
use plugin_api::wire::{Look, Stance};

use crate::resources::Resources;
use crate::sorting::Lists;

/// Three for each joint. They must fit in one texture.
const MAX_ROWS: usize = 3_000_000;
/// A node counts once for each clip that is mixed on it.
const MAX_NODES: usize = 8_000_000;
/// Looking through so many clips for a name takes as long as posing a node.
const CLIPS_PER_NODE: usize = 16;
const TOO_MANY: &str = "a frame poses over 1,000,000 joints; the rest are drawn at rest";
const NOT_FINITE: &str = "a pose has a NaN in it, and its model is drawn at rest";

/// The objects of one look.
pub struct Crowd {
    pub look: Look,
    /// Present if each is in a pose of its own.
    pub posed: Option<Arc<Model>>,
    pub lists: Lists,
}

pub struct Posing<'a> {
    stances: &'a [Stance],
    nodes: usize,
    pub problem: Option<&'static str>,
}

impl<'a> Posing<'a> {
    pub fn new(stances: &'a [Stance]) -> Self {
        Self { stances, nodes: 0, problem: None }
    }

    /// Also returns the rows of their poses.
    pub fn crowds(
        &mut self,
        resources: &Resources,
        looks: &[Look],
        lists: Vec<Lists>,
    ) -> (Vec<Crowd>, Arc<Vec<Vec4>>) {
        let (mut crowds, mut rows, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for (look, lists) in looks.iter().zip(lists) {
            let first_row = rows.len() as u32;
            let model = self.pose(resources, look, &mut rows);
            let look = Look { pose: None, stance: None, ..*look };
            let Some(model) = model else {
                crowds.push(Crowd { look, posed: None, lists });
                continue;
            };
            let number = *numbers.entry((look, Arc::as_ptr(&model))).or_insert_with(|| {
                crowds.push(Crowd { look, posed: Some(model), lists: Lists::default() });
                crowds.len() - 1
            });
            for (joined, list) in crowds[number].lists.iter_mut().zip(lists) {
                joined.extend(list.into_iter().map(|it| Instance { look: first_row, ..it }));
            }
        }
        (crowds, rows.into())
    }

    /// Adds a look's rows, and returns the model that they are for, unless it is drawn at rest.
    fn pose(
        &mut self,
        resources: &Resources,
        look: &Look,
        rows: &mut Vec<Vec4>,
    ) -> Option<Arc<Model>> {
        let old = look.pose.and_then(|pose| resources.stance_of(pose));
        let stance = old.as_ref().or_else(|| self.stances.get(look.stance? as usize))?;
        if rows.len() >= MAX_ROWS || self.nodes >= MAX_NODES {
            return self.refuse(TOO_MANY);
        }
        let (file, model) = resources.model_for(look, stance)?;
        let passes = stance.layers.len() + stance.samples().count();
        let skeleton = &model.skeleton;
        let changes = stance.changes.len().saturating_mul(1 + skeleton.targets.len());
        let cost = (1 + skeleton.nodes.len() + skeleton.clips.len() / CLIPS_PER_NODE)
            .saturating_mul(passes.max(1))
            .saturating_add(changes);
        self.nodes = self.nodes.saturating_add(cost);
        if cost > MAX_NODES {
            return self.refuse(TOO_MANY);
        }
        let pose = model.pose(file, stance, &*resources.store);
        if !pose.rows.iter().all(|row| row.is_finite()) {
            return self.refuse(NOT_FINITE);
        }
        rows.extend(pose.rows);
        Some(model)
    }

    fn refuse(&mut self, problem: &'static str) -> Option<Arc<Model>> {
        self.problem = Some(problem);
        None
    }
}
