use wasm_bindgen::JsValue;
use web_sys::js_sys::Reflect;

pub fn is_cursor_locked() -> bool {
    let document = web_sys::window().and_then(|window| window.document());
    document.is_some_and(|document| document.pointer_lock_element().is_some())
}

/// A browser that does not tell is asked all the same.
pub fn is_user_active() -> bool {
    let get = |owner: JsValue, name: &&str| Reflect::get(&owner, &(*name).into());
    let path = ["navigator", "userActivation", "isActive"];
    path.iter().try_fold(web_sys::window().into(), get).ok().is_none_or(|it| it.is_truthy())
}
