import type { ChartConfiguration, Plugin } from 'chart.js';
import type { Drawing, Kind, Theme } from '../drawing.ts';
import { fixedAxis } from '../parts/axes.ts';
import { legendOf } from '../parts/legend.ts';
import { fade, layer, shortened, strokeLines, type Spot } from '../parts/pen.ts';
import { ROOFLINE_READING, type Roofline, type RoofLine } from '../roofline-chart.ts';

const HEIGHT = 340;
const LABEL = { height: 13, distance: 26, mostCharacters: 44, mostLinesAway: 7, most: 16 };

/** Each roof with its label along it, under the points. */
function roofs(lines: RoofLine[], theme: Theme): Plugin {
  return layer('under', theme, (pen, { scales }) => {
    pen.lineWidth = 2;
    pen.font = `12px ${theme.font}`;
    for (const { label, from, to, colour, isDashed, isLabelBelow } of lines) {
      const [start, end] = [from, to].map(({ x, y }): Spot => [
        scales.x.getPixelForValue(x),
        scales.y.getPixelForValue(y),
      ]);
      const isSlope = colour === null;
      pen.save();
      pen.strokeStyle = isSlope ? theme.muted : theme.series(colour);
      pen.setLineDash(isDashed ? [6, 4] : []);
      strokeLines(pen, [[start, end]]);
      // Slopes cross the flat roofs at their upper ends, so their labels are at the lower.
      pen.translate(...(isSlope ? start : end));
      pen.rotate(Math.atan2(end[1] - start[1], end[0] - start[0]));
      pen.textAlign = isSlope ? 'left' : 'right';
      pen.fillText(label, isSlope ? 20 : -6, isLabelBelow ? 12 : -11);
      pen.restore();
    }
  });
}

/** Names the points, the highest and the lowest of each column first, each in the nearest free place with a line to it. */
function pointLabels(series: Roofline['series'], theme: Theme): Plugin {
  return layer('over', theme, (pen, { scales, chartArea: area }) => {
    const spots = series
      .flatMap(({ points }) => points)
      .map(({ label, x, y }) => ({ label, x: scales.x.getPixelForValue(x), y: scales.y.getPixelForValue(y) }))
      .sort((a, b) => a.y - b.y);
    const columns = [...Map.groupBy(spots, ({ x }) => Math.round(x / LABEL.height)).values()];
    const taken = spots.map(({ x, y }) => ({ left: x - 5, right: x + 5, y }));
    pen.strokeStyle = theme.muted;
    pen.lineWidth = 0.5;
    for (const { label, x, y } of [
      ...new Set([...columns.flatMap((own) => [own[0], own[own.length - 1]]), ...spots]),
    ].slice(0, LABEL.most)) {
      const text = shortened(label, ({ length }) => length <= LABEL.mostCharacters);
      const { width } = pen.measureText(text);
      // Below and to the right of a point there is no roof to cross.
      const isRight = x + LABEL.distance + width < area.right;
      const near = x + (isRight ? LABEL.distance : -LABEL.distance);
      const left = isRight ? near : near - width;
      const places = Array.from({ length: LABEL.mostLinesAway }, (_, line) => ({
        left,
        right: left + width,
        y: y + (line + 0.5) * LABEL.height,
      }));
      const place = places.find(
        ({ left, right, y }) =>
          y < area.bottom - LABEL.height / 2 &&
          taken.every((other) => other.right < left || other.left > right || Math.abs(other.y - y) >= LABEL.height),
      );
      if (!place) continue;
      taken.push(place);
      strokeLines(pen, [
        [
          [x, y],
          [near + (isRight ? -3 : 3), place.y],
        ],
      ]);
      pen.fillText(text, place.left, place.y);
    }
  });
}

function draw({ device, x, y, lines, series }: Roofline, theme: Theme): Drawing {
  // Even one series has a precision to name.
  const { legend, legendHeight } = legendOf('Cases', series, theme, true);
  const config: ChartConfiguration<'scatter'> = {
    type: 'scatter',
    data: {
      datasets: series.map(({ colour, isHollow, points }) => ({
        data: points.map((point) => ({ x: point.x, y: point.y })),
        borderColor: theme.series(colour),
        backgroundColor: isHollow ? 'transparent' : theme.series(colour),
        borderWidth: 1.5,
        pointRadius: points.length > 200 ? 2.5 : 4.5,
        pointHoverRadius: 6,
      })),
    },
    options: {
      layout: { padding: { right: 12 } },
      scales: {
        x: fixedAxis('Arithmetic intensity (FLOP per byte)', theme, x, 'log'),
        y: fixedAxis('Arithmetic (GFLOP/s)', theme, y, 'log'),
      },
      plugins: { legend },
    },
    plugins: [roofs(lines, theme), fade(0.8), pointLabels(series, theme)],
  };
  return {
    title: `Roofline of ${device} (GFLOP/s)`,
    height: legendHeight + HEIGHT,
    config,
    tooltipAt(dataset, element) {
      const { label, reading, index } = series[dataset].points[element];
      return { heading: label, lines: [reading], target: index };
    },
  };
}

export const roofline: Kind<Roofline> = { reading: ROOFLINE_READING, draw };
