//! Asks Windows where the window is, which miniquad does not tell. Both functions must run on the window's thread.

use glam::IVec2;
use windows_sys::Win32::Foundation::RECT;
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow, WindowFromDC,
};
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::WindowsAndMessaging::{GetClientRect, GetWindowRect, IsZoomed};

use crate::platform::placement::{Rect, WindowPlacement};

pub fn is_maximised() -> bool {
    // SAFETY: takes only handles, which the system checks.
    unsafe { IsZoomed(WindowFromDC(wglGetCurrentDC())) != 0 }
}

pub fn placement() -> Option<WindowPlacement> {
    let mut outer = RECT::default();
    let mut client = RECT::default();
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..MONITORINFO::default() };
    // SAFETY: each call writes one struct of the type that it is given.
    let is_known = unsafe {
        let window = WindowFromDC(wglGetCurrentDC());
        GetWindowRect(window, &mut outer) != 0
            && GetClientRect(window, &mut client) != 0
            && GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &mut monitor) != 0
    };
    let rect = |rect: RECT| Rect {
        corner: IVec2::new(rect.left, rect.top),
        size: IVec2::new(rect.right - rect.left, rect.bottom - rect.top),
    };
    is_known.then(|| WindowPlacement {
        outer: rect(outer),
        client_size: rect(client).size,
        work_area: rect(monitor.rcWork),
    })
}
