//! Memory in huge pages. The search reads its tables at random, and with small pages it waits for their addresses.

use std::io;
use std::marker::PhantomData;

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory, in huge pages where the system gives them.
pub(crate) fn map(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// A value that starts as zeros.
pub(crate) struct HugeBox<T>(MmapMut, PhantomData<T>);

impl<T: Pod> HugeBox<T> {
    pub(crate) fn zeroed() -> io::Result<Self> {
        Ok(Self(map(size_of::<T>().next_multiple_of(HUGE_PAGE))?, PhantomData))
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut self.0[..size_of::<T>()])
    }
}
