import * as z from 'zod';
import type { Capture } from '../capture.ts';
import { nothing, shortText, takes } from './takes.ts';

/** Only the system's dialogs change these: the window names no path. */
export interface CaptureFolders {
  working: string;
  /** Null for a new one in the data folder. */
  output: string | null;
}

export interface CaptureProgress {
  /** From the user's consent until it ends. */
  isRunning: boolean;
  /** The end of what the program has printed. */
  printed: string;
  /** Once it has ended: the share of the experiments that is written. */
  written: number | null;
}

export const CAPTURE_CALLS = {
  captureFolders: takes(nothing).gives<CaptureFolders>(),
  chooseCaptureFolder: takes(z.enum(['working', 'output'])).gives<CaptureFolders>(),
  /** The main process shows the command in a dialog of its own, and gives null unless the user agrees there. */
  capture: takes(
    z.object({
      // A line break or a change of writing direction could hide a part of it in that dialog.
      command: z
        .string()
        .trim()
        .min(1)
        .max(2000)
        .regex(/^\P{C}*$/u, 'Give the command on one line, without control characters.'),
      kernels: z.array(shortText).max(100),
      launch: z.number().int().min(1),
    }),
  ).gives<Capture | null>(),
  captureProgress: takes(nothing).gives<CaptureProgress>(),
  /** Asks the program to end, and the second time kills it. What it has launched is kept. */
  stopCapture: takes(nothing),
};
