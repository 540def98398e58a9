//! Ctrl-C on Windows. It reaches every program on a console, so no other test may share this process.

#![cfg(windows)]

mod harness;

use std::os::windows::process::CommandExt;

use windows_sys::Win32::Foundation::{FALSE, TRUE};
use windows_sys::Win32::System::Console::{
    AttachConsole, CTRL_C_EVENT, FreeConsole, GenerateConsoleCtrlEvent, SetConsoleCtrlHandler,
};

/// Gives a program a console of its own, which nobody sees.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

#[test]
#[expect(unsafe_code, reason = "the standard library has no consoles")]
fn ctrl_c_saves_the_checkpoint() {
    let folder = harness::Folder::new();
    let mut count = harness::command(&folder.spelled("count star:15 --checkpoint @saved --time-limit 60"));
    // SAFETY: it takes no pointer. It keeps the command from inheriting a habit of ignoring Ctrl-C.
    unsafe { SetConsoleCtrlHandler(None, FALSE) };
    let child = count.creation_flags(CREATE_NO_WINDOW).spawn().unwrap();
    folder.await_file("saved");
    // SAFETY: none of these takes a pointer.
    unsafe {
        FreeConsole();
        assert_ne!(AttachConsole(child.id()), FALSE);
        SetConsoleCtrlHandler(None, TRUE);
        assert_ne!(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0), FALSE);
    }
    let done = child.wait_with_output().unwrap();
    assert!(done.status.code() == Some(130) && String::from_utf8_lossy(&done.stderr).contains("is saved"), "{done:?}");
}
