// Prints a file as gzip, some 5% smaller than zlib's. A program of its own, since the library hooks the process's errors.
import { readFileSync } from 'node:fs';
import { gzipAsync } from '@gfx/zopfli';

process.stdout.write(await gzipAsync(readFileSync(process.argv[2]), { numiterations: 10, blocksplittingmax: 0 }));
