//! Terminal output on Windows. The program has no console of its own, so it borrows the terminal that started it.

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};

pub fn join_terminal() {
    // SAFETY: takes no pointers, and puts back only the handles that the process was started with.
    unsafe {
        let given = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|which| (which, GetStdHandle(which)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // A pipe or a file stays what it was.
        for (which, handle) in given.into_iter().filter(|(_, handle)| !handle.is_null()) {
            SetStdHandle(which, handle);
        }
    }
}

/// Shows `message` in the terminal, or in a message box when the program was started from the desktop.
pub fn report_failure(message: &str) {
    // SAFETY: takes no pointers.
    if unsafe { GetStdHandle(STD_ERROR_HANDLE) }.is_null() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("swimlab")
            .set_description(message)
            .show();
    } else {
        eprintln!("{message}");
    }
}
