//! Calls to the page. Each has a name in `services.js`, takes text, and answers with bytes or an error.

#![allow(unsafe_code)]

use anyhow::{Result, bail};

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Returns the length of the answer, or minus one less than that of an error's message.
    fn page_call(name: *const u8, name_length: usize, text: *const u8, text_length: usize) -> i32;
    /// Copies the last call's answer or message.
    fn page_answer(to: *mut u8);
}

pub fn call(name: &str, text: &str) -> Result<Vec<u8>> {
    // SAFETY: the page reads exactly the two texts.
    let length = unsafe { page_call(name.as_ptr(), name.len(), text.as_ptr(), text.len()) };
    let mut answer = vec![0; if length < 0 { -1 - length } else { length } as usize];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { page_answer(answer.as_mut_ptr()) };
    if length < 0 {
        bail!("{}", String::from_utf8_lossy(&answer));
    }
    Ok(answer)
}

/// A call whose answer is JSON.
pub fn ask<T: serde::de::DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    Ok(serde_json::from_slice(&call(name, text)?)?)
}

/// A call with no answer. The page shows its own failures.
pub fn tell(name: &str, text: &str) {
    let _ = call(name, text);
}
