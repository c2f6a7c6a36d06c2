//! The program's allocator, which serves the small blocks of a short run itself.
//!
//! With the system's alone, a run of a few milliseconds spends a fifth of its time allocating, and
//! those from libraries start slowly or save little. See `docs/performance.md`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Each block is a multiple of this many bytes, and aligned to it.
const GRAIN: usize = 16;
const LARGEST_BLOCK: usize = 4096;
const CHUNK: usize = 64 << 10;
/// Freed blocks are never joined, so a large run takes the rest of its memory from the system.
const CHUNKS: usize = 256;
const HUGE_PAGE: usize = 2 << 20;
/// One huge page costs as much as the small pages of this many chunks, so these come first.
const CHUNKS_ON_SMALL_PAGES: usize = 8;

#[repr(align(4096))]
struct Memory(UnsafeCell<MaybeUninit<[u8; CHUNK * CHUNKS + HUGE_PAGE]>>);

// SAFETY: it is only used through pointers to blocks, and each block has one owner at a time.
unsafe impl Sync for Memory {}

static MEMORY: Memory = Memory(UnsafeCell::new(MaybeUninit::uninit()));
static CHUNKS_TAKEN: AtomicUsize = AtomicUsize::new(0);

/// Blocks of one size. With four classes to each doubling, a freed block soon fits another request.
#[derive(Clone, Copy, PartialEq)]
struct Class {
    index: usize,
    size: usize,
}

impl Class {
    /// The smallest that holds `bytes`, which are not zero.
    const fn of(bytes: usize) -> Self {
        let last_grain = (bytes - 1) / GRAIN;
        let doublings = (last_grain | 4).ilog2() as usize - 2;
        let step = last_grain >> doublings;
        Self { index: 4 * doublings + step, size: ((step + 1) << doublings) * GRAIN }
    }
}

/// What one thread can hand out.
struct Stock {
    /// The last freed block of each class, which starts with a pointer to the one freed before.
    freed: [Cell<*mut u8>; Class::of(LARGEST_BLOCK).index + 1],
    /// The start and the size of what is left of its chunk.
    fresh: Cell<(*mut u8, usize)>,
}

thread_local! {
    static STOCK: Stock = const {
        Stock { freed: [const { Cell::new(ptr::null_mut()) }; _], fresh: Cell::new((ptr::null_mut(), 0)) }
    };
}

impl Stock {
    fn take(&self, Class { index, size }: Class) -> Option<*mut u8> {
        let list = &self.freed[index];
        if !list.get().is_null() {
            // SAFETY: `dealloc` wrote a pointer there, and nothing has had the block since.
            return Some(list.replace(unsafe { list.get().cast::<*mut u8>().read_unaligned() }));
        }
        let (start, left) = match self.fresh.get() {
            (_, left) if left < size => (new_chunk()?, CHUNK),
            fresh => fresh,
        };
        self.fresh.set((start.wrapping_add(size), left - size));
        Some(start)
    }
}

#[cold]
fn new_chunk() -> Option<*mut u8> {
    let next = |taken| (taken < CHUNKS).then_some(taken + 1);
    let index = CHUNKS_TAKEN.fetch_update(Ordering::Relaxed, Ordering::Relaxed, next).ok()?;
    let memory = MEMORY.0.get().cast::<u8>();
    let first_huge = (memory.addr() + CHUNKS_ON_SMALL_PAGES * CHUNK).next_multiple_of(HUGE_PAGE);
    let chunk = memory.with_addr(first_huge - CHUNKS_ON_SMALL_PAGES * CHUNK + index * CHUNK);
    #[cfg(target_os = "linux")]
    // SAFETY: both ranges are in the pool, this advice changes no content, and it may be refused.
    unsafe {
        if index == CHUNKS_ON_SMALL_PAGES {
            libc::madvise(chunk.cast(), (CHUNKS - index) * CHUNK, libc::MADV_HUGEPAGE);
        }
        // One call costs less than a fault for each page.
        libc::madvise(chunk.cast(), CHUNK, libc::MADV_POPULATE_WRITE);
    }
    Some(chunk)
}

fn is_pooled(block: *mut u8) -> bool {
    block.addr().wrapping_sub(MEMORY.0.get().addr()) < size_of::<Memory>()
}

/// Inlined, its functions would make the program a sixth larger and a short run slower.
pub struct Pool;

// SAFETY: a pooled block is whole grains of a chunk that one thread took, so it is large enough and
// aligned, and it is handed out again only once it has been freed. Every other block is the system's.
unsafe impl GlobalAlloc for Pool {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() <= LARGEST_BLOCK
            && layout.align() <= GRAIN
            && let Some(block) = STOCK.with(|it| it.take(Class::of(layout.size())))
        {
            return block;
        }
        // SAFETY: the system asks what our caller has promised.
        unsafe { System.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if is_pooled(block) {
            let before = STOCK.with(|it| it.freed[Class::of(layout.size()).index].replace(block));
            // SAFETY: the block is ours again, and a grain holds a pointer.
            unsafe { block.cast::<*mut u8>().write_unaligned(before) };
        } else {
            // SAFETY: the system gave it, with this layout.
            unsafe { System.dealloc(block, layout) };
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !is_pooled(block) {
            // SAFETY: the system gave it, with this layout.
            return unsafe { System.realloc(block, layout, size) };
        }
        if Class::of(size) == Class::of(layout.size()) {
            return block;
        }
        // SAFETY: the caller promises that `size` makes a layout, and that it owns `block`. The new
        // block is another one, and both hold the bytes that are copied.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    /// Two threads fill the pool with blocks that they resize and swap, and each keeps its bytes.
    #[test]
    fn no_two_blocks_overlap() {
        let churn = |mut blocks: Vec<Vec<u8>>| {
            for index in 0..12_000_usize {
                let mark = index.to_le_bytes()[0];
                blocks.push(vec![mark; 1 + index * 37 % (LARGEST_BLOCK + 100)]);
                let position = index * 7 % blocks.len();
                let other = &mut blocks[position];
                other.resize(1 + index * 91 % (LARGEST_BLOCK + 100), other[0]);
                other.shrink_to_fit();
            }
            blocks
        };
        let elsewhere = thread::spawn(move || churn(Vec::new()));
        let mut blocks = churn(Vec::new());
        blocks.extend(churn(elsewhere.join().unwrap()));

        assert!(blocks.iter().all(|block| block.iter().all(|byte| *byte == block[0])));
        blocks.sort_by_key(Vec::as_ptr);
        assert!(blocks.is_sorted_by(|a, b| a.as_ptr_range().end <= b.as_ptr()));
        assert!(blocks.iter_mut().any(|block| is_pooled(block.as_mut_ptr())));
        assert_eq!(CHUNKS_TAKEN.load(Ordering::Relaxed), CHUNKS);
    }

    #[test]
    fn a_class_holds_its_requests_in_whole_grains_and_wastes_under_a_quarter() {
        for bytes in 1..=LARGEST_BLOCK {
            let Class { index, size } = Class::of(bytes);
            assert!(size % GRAIN == 0 && (bytes..bytes + GRAIN.max(bytes / 4)).contains(&size));
            assert_eq!((Class::of(size).index, Class::of(size + 1).index), (index, index + 1));
        }
    }

    #[test]
    fn a_block_has_the_alignment_of_its_type() {
        #[repr(align(64))]
        struct Wide(#[expect(dead_code, reason = "it gives the size")] u8);

        let pairs: Vec<_> =
            (0..8).map(|it| (Box::new(u128::from(it)), Box::new(Wide(it)))).collect();
        for (narrow, wide) in &pairs {
            let addresses = [ptr::from_ref(&**narrow).addr(), ptr::from_ref(&**wide).addr()];
            let [narrow, wide] = std::hint::black_box(addresses);
            assert_eq!((narrow % 16, wide % 64), (0, 0));
        }
    }
}
