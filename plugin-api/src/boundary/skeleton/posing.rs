//! From a stance to the nodes that it makes.

use std::cell::Cell;
use std::sync::Arc;

use glam::{Quat, Vec4};

use super::{Clip, Node, Skeleton, alternatives, parts_of, places, rotation};
use crate::wire::{Change, ClipLayer, Sample, Stance};

/// Of one pose. Each takes a search for the nearest names.
const MAX_WARNINGS: u32 = 6;

/// Where skeletons and clips come from.
pub trait Files {
    fn skeleton(&self, file: &str) -> Option<Arc<Skeleton>>;
    fn clip(&self, file: &str, number: usize) -> Option<Arc<Clip>>;
    fn warn(&self, text: String);
}

/// Poses one model.
pub struct Poser<'a> {
    file: &'a str,
    skeleton: &'a Skeleton,
    files: &'a dyn Files,
    warnings: Cell<u32>,
}

impl<'a> Poser<'a> {
    /// `file` is the model's own name among the `files`.
    pub fn new(file: &'a str, skeleton: &'a Skeleton, files: &'a dyn Files) -> Self {
        Self { file, skeleton, files, warnings: Cell::new(0) }
    }

    /// It warns of a node that is not there.
    pub fn node(&self, name: &str) -> Option<usize> {
        let found = self.skeleton.node(name);
        if found.is_none() {
            self.warn(&|| {
                let (file, known) =
                    (self.file, alternatives(name, &mut self.skeleton.names.iter()));
                format!("\"{file}\" has no node or bone \"{name}\"; {known}")
            });
        }
        found
    }

    pub fn nodes(&self, stance: &Stance) -> Vec<Node> {
        let mut nodes = self.skeleton.nodes.clone();
        for (number, layer) in stance.layers.iter().enumerate() {
            match &layer.samples[..] {
                [only] if number == 0 && layer.bone.is_empty() && only.weight.0 >= 1.0 => {
                    self.play(only, &mut nodes)
                }
                _ => self.mix(layer, &mut nodes),
            }
        }
        let mut at_rest = None;
        for (name, change) in &stance.changes {
            match change {
                Change::Morph(weight) => self.morph(name, weight.0, &mut nodes),
                Change::Turn(turn) => {
                    let Some(node) = self.node(name).map(|number| &mut nodes[number]) else {
                        continue;
                    };
                    let at_rest = at_rest.get_or_insert_with(|| places(&self.skeleton.nodes));
                    let axes = node.parent.map_or(Quat::IDENTITY, |it| parts_of(&at_rest[it]).1);
                    let turn = rotation(&turn.map(|part| part.0));
                    node.rotation = axes.inverse() * turn * axes * node.rotation;
                    node.matrix = None;
                }
                Change::Show(_) | Change::Tint(_) => {}
            }
        }
        nodes
    }

    /// Each node's tint, with an opacity of 0 if it is hidden. It is empty if there are none.
    pub fn tints(&self, stance: &Stance) -> Vec<Vec4> {
        let mut own: Vec<(Vec4, Option<bool>)> = Vec::new();
        for (name, change) in &stance.changes {
            if matches!(change, Change::Show(_) | Change::Tint(_))
                && let Some(node) = self.node(name)
            {
                own.resize(self.skeleton.nodes.len(), (Vec4::ONE, None));
                match change {
                    Change::Show(is_shown) => own[node].1 = Some(*is_shown),
                    Change::Tint(color) => own[node].0 = color.map(|part| part.0).into(),
                    _ => {}
                }
            }
        }
        for (number, node) in self.skeleton.nodes.iter().enumerate().take(own.len()) {
            if let Some((tint, is_shown)) = node.parent.map(|parent| own[parent]) {
                own[number] = (own[number].0 * tint, own[number].1.or(is_shown));
            }
        }
        let row = |(tint, is_shown): (Vec4, _)| tint.with_w(f32::from(is_shown != Some(false)));
        own.into_iter().map(row).collect()
    }

    /// Whatever weight the samples leave goes to the nodes as they are.
    fn mix(&self, layer: &ClipLayer, nodes: &mut [Node]) {
        let mut is_moved = vec![layer.bone.is_empty(); nodes.len()];
        if !layer.bone.is_empty() {
            let Some(bone) = self.node(&layer.bone) else { return };
            for (number, node) in nodes.iter().enumerate().skip(bone) {
                is_moved[number] = number == bone || node.parent.is_some_and(|it| is_moved[it]);
            }
        }
        let samples = || layer.samples.iter().filter(|sample| sample.weight.0 > 0.0);
        let mut total = (1.0 - samples().map(|sample| sample.weight.0).sum::<f32>()).max(0.0);
        for sample in samples() {
            let mut posed = self.skeleton.nodes.clone();
            self.play(sample, &mut posed);
            total += sample.weight.0;
            for (number, towards) in posed.iter().enumerate().filter(|it| is_moved[it.0]) {
                blend(&mut nodes[number], towards, sample.weight.0 / total);
            }
        }
    }

    fn play(&self, sample: &Sample, nodes: &mut [Node]) {
        let (file, other) = match &*sample.file {
            "" => (self.file, None),
            file => (file, Some(self.files.skeleton(file).unwrap_or_default())),
        };
        let source = other.as_deref().unwrap_or(self.skeleton);
        let Some(clip) = source.clip(&sample.clip).and_then(|it| self.files.clip(file, it)) else {
            return self.warn(&|| source.lacks_clip(file, &sample.clip));
        };
        let place = |node: usize| match other {
            None => Some(node),
            Some(_) => self.skeleton.node(source.names.get(node)?),
        };
        if !clip.channels.is_empty() && clip.channels.iter().all(|it| place(it.node).is_none()) {
            let model = self.file;
            self.warn(&|| format!(
                "the clips of \"{file}\" do not move \"{model}\", since their bones have other names"
            ));
        }
        let seconds = sample.time.0 * if sample.is_share { clip.seconds } else { 1.0 };
        clip.apply(seconds, sample.looping, nodes, &place);
    }

    fn warn(&self, text: &dyn Fn() -> String) {
        if self.warnings.replace(self.warnings.get().saturating_add(1)) < MAX_WARNINGS {
            self.files.warn(text());
        }
    }

    fn morph(&self, name: &str, weight: f32, nodes: &mut [Node]) {
        let mut is_found = false;
        for (_, node, number) in
            self.skeleton.targets.iter().filter(|it| it.0.eq_ignore_ascii_case(name))
        {
            nodes[*node].weights[*number] = weight;
            is_found = true;
        }
        if !is_found {
            self.warn(&|| {
                let (file, known) = (
                    self.file,
                    alternatives(name, &mut self.skeleton.targets.iter().map(|it| &it.0)),
                );
                format!("\"{file}\" has no morph \"{name}\"; {known}")
            });
        }
    }
}

fn blend(node: &mut Node, towards: &Node, share: f32) {
    node.translation = node.translation.lerp(towards.translation, share);
    node.rotation = node.rotation.lerp(towards.rotation, share);
    node.scale = node.scale.lerp(towards.scale, share);
    node.matrix = node.matrix.and(towards.matrix);
    for (weight, other) in node.weights.iter_mut().zip(&towards.weights) {
        *weight += (other - *weight) * share;
    }
}
