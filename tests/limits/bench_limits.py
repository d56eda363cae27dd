"""What fray-cli costs near each limit, and at a quarter of that; and how soon it refuses what is past one."""
import multiprocessing
import os
import sys
import tempfile

import loads
from loads import MB

GROWTH = [(loads.fighters, 180000), (loads.rows_of_each_kind, 10000), (loads.replay_results, 2000000),
          (loads.log_turns, 200000), (loads.sheet_rows, 200000), (loads.workbook, 256 * MB),
          (loads.rounds, 10000), (loads.recorded_results, 1000000)]
REFUSALS = [(loads.padded_pack_or_replay, 64 * MB + 1),
            (loads.padded_replay, 256 * MB + 1), (loads.nesting, 100000), (loads.padded_log, 32 * MB + 1),
            (loads.sheet_rows, 200001), (loads.workbook, 256 * MB + 1), (loads.endless_loop, 0),
            (loads.endless_rounds, 1), (loads.endless_rounds, 1000), (loads.trigger_cycle, 0),
            (loads.endless_rounds, 10000), (loads.endless_rounds_unrecorded, 1000),
            (loads.recorded_results, 1000001), (loads.traced_steps, 10500000), (loads.sheet_cells, 20000001)]


def measure(make, size):
    # A child's peak memory starts from its parent's, so the files are made elsewhere.
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        with multiprocessing.Pool(1) as pool:
            arguments = pool.apply(make, [size])
        largest = max(map(os.path.getsize, os.listdir()))
        done = loads.run(arguments, 120, 8192)
        os.chdir("/")
    print(f"{make.__name__:22} {size:>11,} {largest / MB:6.1f} MB file {done.seconds:6.2f} s "
          f"{done.megabytes:5.0f} MB  {done.errors.partition(chr(10))[0][:150]}", flush=True)
    return done.status


def main():
    def chosen(cases):
        return [(make, size) for make, size in cases if make.__name__ in sys.argv or not sys.argv[1:]]
    passed = [measure(make, part) == 0 for make, size in chosen(GROWTH) for part in (size // 4, size)]
    refused = [measure(make, size) in (1, 2) for make, size in chosen(REFUSALS)]
    sys.exit(not all(passed + refused))


if __name__ == "__main__":
    main()
