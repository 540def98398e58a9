//! Ctrl-C on Windows. It reaches every program on a console, so no other test may share this process.

#![cfg(windows)]

mod harness;

use windows_sys::Win32::Foundation::{FALSE, TRUE};
use windows_sys::Win32::System::Console::{
    AllocConsole, CTRL_C_EVENT, FreeConsole, GenerateConsoleCtrlEvent, SetConsoleCtrlHandler,
};

#[test]
#[expect(unsafe_code, reason = "the standard library has no consoles")]
fn ctrl_c_saves_the_checkpoint() {
    // A console of its own spares Cargo. The command would inherit a habit of ignoring Ctrl-C, so that comes later.
    // SAFETY: none of these takes a pointer.
    unsafe {
        FreeConsole();
        assert_ne!(AllocConsole(), FALSE);
        SetConsoleCtrlHandler(None, FALSE);
    }
    let folder = harness::Folder::new();
    let child = harness::command(&folder.spelled("count star:15 --checkpoint @saved --time-limit 60")).spawn().unwrap();
    folder.await_file("saved");
    // SAFETY: neither takes a pointer.
    unsafe {
        SetConsoleCtrlHandler(None, TRUE);
        assert_ne!(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0), FALSE);
    }
    let done = child.wait_with_output().unwrap();
    assert!(done.status.code() == Some(130) && String::from_utf8_lossy(&done.stderr).contains("is saved"), "{done:?}");
}
