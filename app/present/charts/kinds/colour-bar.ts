import { metricTitle } from '../../../model/results/metrics.ts';
import type { Slice } from '../../../model/results/figure.ts';
import type { Kind } from '../drawing.ts';
import { COLOUR_AXIS_HEIGHT, colourAxis, colourAxisBar } from '../parts/colour-axis.ts';

/** The key to a slice's colours, for several frames at once. */
export const colourBar: Kind<{ kind: 'colourBar'; value: Slice['value'] }> = {
  reading: '',
  draw: ({ value }, theme) => ({
    title: `Colour scale of ${metricTitle(value)}`,
    height: COLOUR_AXIS_HEIGHT + 1,
    config: {
      type: 'scatter',
      data: { datasets: [] },
      options: {
        scales: {
          x: { display: false },
          y: { display: false },
          colour: colourAxis(metricTitle(value), theme, value.range, value.scale),
        },
      },
      plugins: [colourAxisBar(theme)],
    },
  }),
};
