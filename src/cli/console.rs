//! The console on Windows. A program is marked as having one or not, and this one has both uses.
//!
//! Cargo builds it with a console, so that every shell waits for a command and gets its status. The
//! zip also has a copy that is marked as having none, for double clicks.
#![expect(unsafe_code, reason = "the standard library cannot attach or free a console")]

use std::io::{IsTerminal, stderr, stdin, stdout};

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetStdHandle, STD_ERROR_HANDLE,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Takes the console of the shell that started the program, if it has none of its own.
pub fn join() {
    // SAFETY: these calls take no memory of ours, and each handle that is set was just read.
    unsafe {
        let redirected = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE]
            .map(|stream| (stream, GetStdHandle(stream)));
        // Attaching can replace even the handles of pipes and files.
        if AttachConsole(ATTACH_PARENT_PROCESS) != 0 {
            for (stream, handle) in
                redirected.into_iter().filter(|(_, handle)| handle.addr() as isize > 0)
            {
                SetStdHandle(stream, handle);
            }
        }
    }
}

/// Closing a console ends every program on it, so the editor leaves. One that was opened only for
/// it then closes.
pub fn leave() {
    let consoles = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, stderr().is_terminal()),
    ];
    // SAFETY: these calls take no memory of ours, and the standard streams treat a null handle as closed.
    unsafe {
        // The console's handles are about to be closed, and their numbers could then go to other files.
        for (stream, _) in consoles.into_iter().filter(|&(_, is_console)| is_console) {
            SetStdHandle(stream, std::ptr::null_mut());
        }
        FreeConsole();
    }
}
