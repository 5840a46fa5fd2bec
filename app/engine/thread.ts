// One of a device process's threads for fills, references and comparisons. It loads whatever makes a portable function.
import { workerData } from 'node:worker_threads';
import '../arrays/formula-blocks.ts';
import '../arrays/screen.ts';
import { serve, type ThreadData } from '../system/threads.ts';
import '../workloads/index.ts';

serve(workerData as ThreadData);
