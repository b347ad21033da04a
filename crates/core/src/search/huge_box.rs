//! Memory in huge pages. The search reads its tables at random, and with small pages it waits for their addresses.

use std::alloc::{Layout, handle_alloc_error};
use std::io;
use std::marker::PhantomData;

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory, in huge pages where the system gives them.
pub(super) fn map(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// A value that starts as zeros.
pub(super) struct HugeBox<T>(MmapMut, PhantomData<T>);

impl<T: Pod> HugeBox<T> {
    pub(super) fn zeroed() -> Self {
        let memory = map(size_of::<T>().next_multiple_of(HUGE_PAGE));
        Self(memory.unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>())), PhantomData)
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut self.0[..size_of::<T>()])
    }
}
