import type { ChartConfiguration } from 'chart.js';
import { formatSeconds, timeUnit } from '../../../model/format.ts';
import type { Drawing, Kind, Theme } from '../drawing.ts';
import { fixedAxis, valueAxis } from '../parts/axes.ts';

/** A case's samples in seconds, round by round. */
interface Samples {
  kind: 'samples';
  rounds: number[][];
  median: number;
}

/** In the order taken, so that drift and disturbed rounds show. */
function draw({ rounds, median }: Samples, theme: Theme): Drawing {
  const { unit, perSecond } = timeUnit(median);
  const dots = rounds.flatMap((samples, round) => samples.map((seconds) => ({ round, seconds })));
  const x = fixedAxis('Sample; the colour changes with each round, and the line is the median', theme, [
    0,
    dots.length + 1,
  ]);
  const config: ChartConfiguration<'scatter'> = {
    type: 'scatter',
    data: {
      datasets: [
        {
          data: dots.map(({ seconds }, at) => ({ x: at + 1, y: seconds * perSecond })),
          backgroundColor: dots.map(({ round }) => theme.series(round % 2)),
          borderWidth: 0,
          pointRadius: dots.length > 300 ? 1.5 : 3,
        },
        {
          data: [x.min, x.max].map((end) => ({ x: end, y: median * perSecond })),
          showLine: true,
          borderColor: theme.muted,
          borderWidth: 1,
          borderDash: [4, 4],
          pointRadius: 0,
          pointHitRadius: 0,
        },
      ],
    },
    options: {
      scales: {
        x: { ...x, type: 'linear', ticks: { ...x.ticks, precision: 0 } },
        y: { ...valueAxis(`Time (${unit})`, theme), suggestedMin: 0 },
      },
    },
  };
  return {
    title: 'Every sample, in the order taken',
    height: 220,
    config,
    tooltipAt: (dataset, element) =>
      dataset === 0
        ? { heading: `Round ${dots[element].round + 1}`, lines: [formatSeconds(dots[element].seconds)] }
        : undefined,
  };
}

export const samples: Kind<Samples> = { reading: '', draw };
