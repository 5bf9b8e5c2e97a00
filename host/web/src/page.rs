//! What the page's own scripts do for the host.

use js_sys::{Array, Function, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

#[wasm_bindgen(js_namespace = cabinetPage)]
extern "C" {
    /// `on_progress` is told how many bytes have come. It fails with a sentence.
    #[wasm_bindgen(catch)]
    pub async fn download(
        file: &str,
        size: u32,
        on_progress: &Closure<dyn Fn(u32)>,
    ) -> Result<JsValue, JsValue>;

    /// Starts a worker for this game. `on_message` gets its bytes, or a string if it has failed.
    #[wasm_bindgen(catch, js_name = startWorker)]
    pub fn start_worker(
        game: &WebAssembly::Module,
        package: &Blob,
        on_message: &Closure<dyn Fn(JsValue)>,
    ) -> Result<Worker, JsValue>;

    /// Hands a file to the player, as a download.
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, bytes: &[u8]);

    /// Each is called from then on: in each click, tap or key; when the player may be leaving; and
    /// when something could not be stored.
    pub fn listen(on_gesture: &Function, on_leaving: &Function, on_storage_trouble: &Function);

    /// The first picture is there.
    #[wasm_bindgen(js_name = showPlayButton)]
    pub fn show_play_button();

    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(message: &str);

    /// Has a screen reader say this.
    pub fn announce(words: &str);

    /// These two take JSON.
    #[wasm_bindgen(js_name = setReport)]
    pub fn set_report(report: &str);
    #[wasm_bindgen(js_name = setFrameStatus)]
    pub fn set_frame_status(status: &str);

    /// Counts a frame. Returns whether a test wants its status.
    #[wasm_bindgen(js_name = noteFrame)]
    pub fn note_frame() -> bool;
}

#[wasm_bindgen(js_namespace = cabinetStorage)]
extern "C" {
    pub fn read(path: &str) -> Option<Uint8Array>;

    /// With no bytes, it removes the file.
    pub fn write(path: &str, bytes: Option<Uint8Array>);

    /// The newest last.
    pub fn paths() -> Array;
}

#[wasm_bindgen]
extern "C" {
    pub type Worker;

    /// The buffers in `moved` are handed over, and not copied.
    #[wasm_bindgen(method, js_name = postMessage)]
    pub fn post_message(this: &Worker, message: &Uint8Array, moved: &Array);

    #[wasm_bindgen(method)]
    pub fn terminate(this: &Worker);
}

/// The words of what JavaScript has thrown.
pub fn words(error: &JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or(error.as_string()).unwrap_or_else(|| format!("{error:?}"))
}
