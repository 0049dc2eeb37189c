//! The nimscope command.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

/// The system's allocator, but running out ends the program with an error, where Rust would abort.
struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

#[inline]
fn granted(memory: *mut u8, bytes: usize) -> *mut u8 {
    if memory.is_null() {
        let fix = "ask for fewer heaps or threads; --max-memory must be below what this machine allows";
        let _ = writeln!(
            std::io::stderr(),
            "error: out of memory: the system refuses {} KB more\nhelp: {fix}",
            bytes >> 10
        );
        std::process::exit(2);
    }
    memory
}

// SAFETY: each method passes its arguments, and so its caller's promises, straight to `System`.
#[allow(clippy::undocumented_unsafe_blocks, reason = "the one reason is above")]
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, bytes) }, bytes)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

fn main() -> std::process::ExitCode {
    nimscope::run_command(std::env::args_os()).into()
}
