use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use cabinet_media::{Image, Store};

/// A game's own GLSL, with the values of its uniforms.
#[derive(Debug)]
pub struct Shader {
    pub source: Arc<ShaderSource>,
    pub params: Vec<(String, [f32; 4])>,
    pub samplers: Vec<(String, Arc<Image>)>,
}

#[derive(Debug, Hash)]
pub struct SourceFile {
    pub name: String,
    /// Absent if it cannot be read, which the store has warned of.
    pub text: Option<Arc<str>>,
}

#[derive(Debug)]
pub struct ShaderSource {
    /// What stays the same when the files are edited.
    pub paths: [PathBuf; 2],
    pub hash: u64,
    /// A surface shader, an effect, or a whole fragment shader.
    pub file: SourceFile,
    pub vertex_file: Option<SourceFile>,
    pub moves_vertices: bool,
    pub discards: bool,
    /// Whether it goes through an object's lights itself.
    pub reads_lamps: bool,
    /// Its identifiers and numbers, in order, without its comments.
    words: Vec<String>,
}

impl ShaderSource {
    pub(crate) fn read(store: &Store, file: &str, vertex_file: Option<&str>) -> Self {
        let paths = [file, vertex_file.unwrap_or_default()].map(|name| store.folder().join(name));
        let read = |name: &str| SourceFile { name: name.into(), text: store.text(name) };
        let (file, vertex_file) = (read(file), vertex_file.map(read));
        let mut hasher = DefaultHasher::new();
        (&paths, &file, &vertex_file).hash(&mut hasher);
        let texts = vertex_file.iter().chain([&file]).filter_map(|file| file.text.as_deref());
        let words = texts.flat_map(words).collect();
        let hash = hasher.finish();
        let source = Self {
            paths,
            hash,
            file,
            vertex_file,
            moves_vertices: false,
            discards: false,
            reads_lamps: false,
            words,
        };
        Self {
            moves_vertices: source.vertex_file.is_some() || source.defines("vertex"),
            discards: source.mentions("discard"),
            reads_lamps: source.mentions("lamp") || source.mentions("light_count"),
            ..source
        }
    }

    /// Whether it has a say in the colour of each pixel.
    pub fn paints(&self) -> bool {
        self.vertex_file.is_some() || !self.defines("vertex") || self.defines("surface")
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.words.iter().any(|word| word == name)
    }

    pub fn is_effect(&self) -> bool {
        self.vertex_file.is_none()
            && self.mentions("effect")
            && !self.defines("surface")
            && !self.defines("vertex")
    }

    /// Whether it has a `void` function of this name.
    pub fn defines(&self, function: &str) -> bool {
        self.words.windows(2).any(|pair| pair == ["void", function])
    }
}

fn words(mut text: &str) -> Vec<String> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let after = |end: &str| text[2..].split_once(end).map_or("", |(_, rest)| rest);
        text = if text.starts_with("//") {
            after("\n")
        } else if text.starts_with("/*") {
            after("*/")
        } else if is_in_word(first) {
            let (word, rest) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
            words.push(word.into());
            rest
        } else {
            &text[first.len_utf8()..]
        };
    }
    words
}

#[test]
fn comments_hold_no_words() {
    let text = "// void vertex é\nvoid /* vertex\n */ surface(inout Surface s_1) /*";
    assert_eq!(words(text), ["void", "surface", "inout", "Surface", "s_1"]);
}
