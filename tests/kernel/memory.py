"""A count of memory that is steady enough to show a leak."""

import gc
import sys


def blocks_in_use():
    """The blocks of memory in use, apart from those that only the interpreter's caches hold."""
    gc.collect()  # which also empties the lists of spare objects
    # The cache of attribute lookups keeps up to 4,096 names alive.
    if sys.version_info >= (3, 13):
        sys._clear_internal_caches()
    else:
        sys._clear_type_cache()
    return sys.getallocatedblocks()


def largest_change(run, watched, *, warm_up, times):
    """The most that `run(times)` changes the blocks in use or a watched object's references."""

    def holdings_after(count):
        run(count)
        return [blocks_in_use(), *map(sys.getrefcount, watched)]

    gc.freeze()  # so that what other tests dropped is not freed in between
    try:
        before, after = holdings_after(warm_up), holdings_after(times)
        # pytest-xdist may hand this process hundreds of tests meanwhile, on another thread. Their
        # numbers take up blocks once, and a leak takes up as many again.
        if abs(after[0] - before[0]) > 50:
            before, after = after, holdings_after(times)
    finally:
        gc.unfreeze()
    return max(abs(new - old) for old, new in zip(before, after, strict=True))
