//! Writes small glTF files, for the renderer's tests too.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct GltfFile {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl GltfFile {
    /// One node with one triangle, whose corners are the origin, X and Y.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.floats("VEC3", &[0., 0., 0., 1., 0., 0., 0., 1., 0.]);
        file
    }

    /// The triangle, with its top corner on joint 2, and the others on joint 1. Joint 2 is at Y.
    pub fn skinned() -> Self {
        let mut file = Self::triangle();
        let joints = file.accessor("VEC4", 5121, 3, &[0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0]);
        file.primitive()["attributes"]["JOINTS_0"] = joints;
        file.attribute("WEIGHTS_0", "VEC4", &[1., 0., 0., 0., 3., 0., 0., 0., 0., 1., 0., 0.]);
        let unbind = [glam::Mat4::IDENTITY, glam::Mat4::from_translation(-glam::Vec3::Y)];
        let unbind = file.floats("MAT4", bytemuck::cast_slice(&unbind));
        file.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": unbind}]);
        file.json["scenes"] = json!([{"nodes": [0, 1]}]);
        file.json["nodes"] =
            json!([{"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [0, 1, 0]}]);
        file
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Adds to one of the file's lists, and gives the item's index.
    pub fn push(&mut self, list: &str, item: Value) -> Value {
        let items = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([]));
        items.as_array_mut().unwrap().push(item);
        json!(items.as_array().unwrap().len() - 1)
    }

    pub fn view(&mut self, bytes: &[u8]) -> Value {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> Value {
        let view = self.view(bytes);
        let item =
            json!({"bufferView": view, "type": kind, "componentType": component, "count": count});
        self.push("accessors", item)
    }

    pub fn floats(&mut self, kind: &str, numbers: &[f32]) -> Value {
        let width = if kind == "MAT4" { 16 } else { kind[3..].parse().unwrap_or(1) };
        self.accessor(kind, 5126, numbers.len() / width, bytemuck::cast_slice(numbers))
    }

    pub fn attribute(&mut self, name: &str, kind: &str, numbers: &[f32]) {
        self.primitive()["attributes"][name] = self.floats(kind, numbers);
    }

    pub fn material(&mut self, material: Value) {
        self.primitive()["material"] = self.push("materials", material);
    }

    /// Adds a texture, and gives what a material needs to use it.
    pub fn texture(&mut self, image: Value) -> Value {
        let source = self.push("images", image);
        json!({"index": self.push("textures", json!({"source": source}))})
    }

    /// Adds a clip that is named after its path, with keys at 0 and 2 seconds.
    pub fn clip(&mut self, node: usize, path: &str, curve: &str, values: &[f32]) {
        let (input, output) = (self.floats("SCALAR", &[0., 2.]), self.floats("SCALAR", values));
        let samplers = json!([{"input": input, "output": output, "interpolation": curve}]);
        let channels = json!([{"sampler": 0, "target": {"node": node, "path": path}}]);
        self.push("animations", json!({"name": path, "samplers": samplers, "channels": channels}));
    }

    pub fn text_with_buffer_at(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": uri}]);
        json.to_string()
    }

    pub fn text(&self) -> String {
        self.text_with_buffer_at(Some(&data_uri(&self.buffer)))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.text_with_buffer_at(None).into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let sizes = [2, 28 + text.len() + self.buffer.len(), text.len(), self.buffer.len()];
        let [version, whole, json, binary] = sizes.map(|size| (size as u32).to_le_bytes());
        [b"glTF", &version, &whole, &json, b"JSON", &text[..], &binary, b"BIN\0", &self.buffer]
            .concat()
    }
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}
