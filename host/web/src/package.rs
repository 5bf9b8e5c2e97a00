//! A game's package, from its download to its module and its files.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use cabinet_driver::Failure;
use cabinet_media::{Archive, Store};
use cabinet_protocol::Unfit;
use js_sys::{Array, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;
use zip::ZipArchive;

use crate::page;
use crate::site::SiteGame;

const ASSETS: &str = "assets";

/// It is downloaded when it is first loaded.
pub struct Package {
    pub game: SiteGame,
    files: Arc<Files>,
    code: RefCell<Option<Code>>,
    received_bytes: Rc<Cell<u32>>,
}

/// What a worker is started with.
#[derive(Clone)]
pub struct Code {
    pub path: PathBuf,
    pub module: WebAssembly::Module,
    pub hash: u64,
    pub package: Blob,
}

impl Package {
    pub fn new(game: SiteGame) -> Self {
        let (files, code, received_bytes) = Default::default();
        Self { game, files, code, received_bytes }
    }

    pub fn is_loaded(&self) -> bool {
        self.code.borrow().is_some()
    }

    /// The share of it that has come.
    pub fn progress(&self) -> f32 {
        self.received_bytes.get() as f32 / self.game.package.size as f32
    }

    /// It has nothing in it until the package is loaded.
    pub fn store(&self) -> Store {
        Store::of_archive(self.files.clone())
    }

    pub async fn load(&self) -> Result<Code, Failure> {
        if let Some(code) = self.code.borrow().clone() {
            return Ok(code);
        }
        let (SiteGame { package: file, library, .. }, path) =
            (&self.game, PathBuf::from(&self.game.description.title));
        let received = self.received_bytes.clone();
        let on_progress = Closure::new(move |bytes| received.set(bytes));
        let bytes = page::download(&file.path, file.size, &on_progress).await;
        let bytes: Uint8Array = bytes.map_err(|it| Failure::Usage(page::words(&it)))?.into();
        let source = self.files.open(bytes.to_vec()).and_then(|()| self.files.unzip(library));
        let source = source.map_err(Failure::file("load", &path))?;

        let unfit = |it: JsValue| Failure::file("load", &path)(Unfit::BadModule(page::words(&it)));
        let compiling = WebAssembly::compile(&Uint8Array::from(&source[..]));
        let module = JsFuture::from(compiling).await.map_err(unfit)?.unchecked_into();
        let package = Blob::new_with_u8_array_sequence(&Array::of1(&bytes)).map_err(unfit)?;
        let code = Code { path, module, hash: cabinet_protocol::hash(&source), package };
        Ok(self.code.borrow_mut().insert(code).clone())
    }
}

/// A package's files. Each is unzipped when it is read.
#[derive(Default)]
pub struct Files(OnceLock<Zip>);

struct Zip {
    archive: Mutex<ZipArchive<Cursor<Vec<u8>>>>,
    asset_sizes: BTreeMap<PathBuf, u64>,
}

impl Files {
    pub fn open(&self, package: Vec<u8>) -> io::Result<()> {
        let (mut archive, mut asset_sizes) =
            (ZipArchive::new(Cursor::new(package))?, BTreeMap::new());
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index)?;
            if let Ok(path) = Path::new(&*file.name()?).strip_prefix(ASSETS) {
                asset_sizes.insert(path.into(), file.size());
            }
        }
        self.0.get_or_init(|| Zip { archive: archive.into(), asset_sizes });
        Ok(())
    }

    fn unzip(&self, name: &str) -> io::Result<Vec<u8>> {
        let zip = self.0.get().ok_or(io::ErrorKind::NotFound)?;
        let mut archive = zip.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        archive.by_name(name)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Archive for Files {
    fn sizes(&self) -> &BTreeMap<PathBuf, u64> {
        static NONE: BTreeMap<PathBuf, u64> = BTreeMap::new();
        self.0.get().map_or(&NONE, |zip| &zip.asset_sizes)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.unzip(&format!("{ASSETS}/{}", path.display()))
    }
}
