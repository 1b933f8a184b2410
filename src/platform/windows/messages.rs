//! Handles some window messages before miniquad sees them: dropped files, and mouse capture during a drag.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallWindowProcW, GWLP_WNDPROC, SetWindowLongPtrW, WM_DROPFILES, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MBUTTONDOWN,
    WM_MBUTTONUP, WM_RBUTTONDOWN, WM_RBUTTONUP, WNDPROC,
};

/// The bits of a mouse message that say whether the left, right and middle buttons are still down.
const BUTTONS: WPARAM = 0x13;

thread_local! {
    static MINIQUAD_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Installs the window procedure. It must be called once, on the window's thread.
pub fn intercept() {
    // SAFETY: `handle` is a window procedure, and what it replaces is one too, or null.
    MINIQUAD_PROCEDURE.set(unsafe {
        let before = SetWindowLongPtrW(WindowFromDC(wglGetCurrentDC()), GWLP_WNDPROC, handle as *const () as isize);
        std::mem::transmute::<isize, WNDPROC>(before)
    });
}

pub fn take_dropped() -> Vec<PathBuf> {
    DROPPED.take()
}

unsafe extern "system" fn handle(window: HWND, message: u32, word: WPARAM, long: LPARAM) -> LRESULT {
    // SAFETY: the arguments are the system's, and a drop's word is its handle.
    unsafe {
        match message {
            // miniquad sends no event for these, and panics on a folder.
            WM_DROPFILES => {
                let paths = paths_of(word as HDROP);
                DROPPED.with_borrow_mut(|dropped| dropped.extend(paths));
                DragFinish(word as HDROP);
                return 0;
            }
            // Without the capture, a drag that is released outside the window would never end.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => {
                SetCapture(window);
            }
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if word & BUTTONS == 0 => {
                ReleaseCapture();
            }
            _ => {}
        }
        CallWindowProcW(MINIQUAD_PROCEDURE.get(), window, message, word, long)
    }
}

unsafe fn paths_of(dropped: HDROP) -> Vec<PathBuf> {
    // SAFETY: the system writes no more than the buffer's length, and nothing where there is no buffer.
    let query = |index: u32, buffer: *mut u16, length: usize| unsafe {
        DragQueryFileW(dropped, index, buffer, length as u32) as usize
    };
    let path = |index: usize| {
        let mut buffer = vec![0; query(index as u32, null_mut(), 0) + 1];
        let length = query(index as u32, buffer.as_mut_ptr(), buffer.len());
        OsString::from_wide(&buffer[..length]).into()
    };
    (0..query(u32::MAX, null_mut(), 0)).map(path).collect()
}
