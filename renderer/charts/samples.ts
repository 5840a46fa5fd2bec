import type { ChartConfiguration } from 'chart.js';
import { formatSeconds, timeUnit } from '../../app/model/format.ts';
import { linearAxis, type Drawing } from './drawing.ts';
import type { Look } from './look.ts';

/** A case's samples in the order taken, so that drift and disturbed rounds show. */
export function drawSamples(rounds: number[][], median: number, look: Look): Drawing {
  const { unit, perSecond } = timeUnit(median);
  const dots = rounds
    .flatMap((samples, round) => samples.map((seconds) => ({ round, seconds })))
    .map(({ round, seconds }, at) => ({ x: at + 1, y: seconds * perSecond, round }));

  const config = (): ChartConfiguration<'scatter'> => ({
    type: 'scatter',
    data: {
      datasets: [
        {
          data: dots.map(({ x, y }) => ({ x, y })),
          backgroundColor: dots.map(({ round }) => look.series(round % 2)),
          borderWidth: 0,
          pointRadius: dots.length > 300 ? 1.5 : 3,
        },
        {
          data: [0, dots.length + 1].map((x) => ({ x, y: median * perSecond })),
          showLine: true,
          borderColor: look.muted,
          borderWidth: 1,
          borderDash: [4, 4],
          pointRadius: 0,
          pointHitRadius: 0,
        },
      ],
    },
    options: {
      scales: {
        x: {
          ...linearAxis('Sample; the colour changes with each round, and the line is the median', look),
          max: dots.length + 1,
          ticks: { color: look.muted, precision: 0, includeBounds: false },
        },
        y: { ...linearAxis(`Time (${unit})`, look), beginAtZero: true },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: {
            label: ({ dataIndex }) =>
              `${formatSeconds(dots[dataIndex].y / perSecond)}, round ${dots[dataIndex].round + 1}`,
          },
        },
      },
    },
  });
  return { height: 220, config };
}
