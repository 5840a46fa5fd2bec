import { drawingOf, pagingOf, type AnyChart } from '../../app/present/charts/any-chart.ts';
import { Chart } from '../../app/present/charts/chart-js.ts';
import { cautionOf } from '../../app/present/section.ts';
import { saveFile } from '../state/actions.ts';
import { call } from '../state/bridge.ts';
import { currentTheme } from './theme.ts';

const WIDTH = 1000;
const MARGIN = 20;
const PIXEL_RATIO = 2;
const LINE_HEIGHT = 18;

/** A chart that can say what it is of. */
type Captioned = AnyChart & { subject?: string };

/** Draws the chart afresh under its title, device and problem, so that the picture stands alone. */
async function renderPng(chart: Captioned, page: AnyChart): Promise<Uint8Array<ArrayBuffer>> {
  const theme = currentTheme();
  const { config, ...drawing } = drawingOf(chart, theme, page);
  const plot = Object.assign(document.createElement('canvas'), { width: WIDTH, height: drawing.height });
  const options = { ...config.options, responsive: false, devicePixelRatio: PIXEL_RATIO };
  const drawn = new Chart(plot, { ...config, options });

  const lines = [chart.subject, cautionOf(chart)].flatMap((line) => line || []);
  const top = MARGIN + 30 + lines.length * LINE_HEIGHT;
  const [width, height] = [WIDTH + 2 * MARGIN, top + drawing.height + MARGIN];
  const picture = new OffscreenCanvas(width * PIXEL_RATIO, height * PIXEL_RATIO);
  const context = picture.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.scale(PIXEL_RATIO, PIXEL_RATIO);
  context.fillStyle = theme.surface;
  context.fillRect(0, 0, width, height);
  context.drawImage(plot, MARGIN, top, WIDTH, drawing.height);
  drawn.destroy();

  [context.fillStyle, context.font] = [theme.text, `600 16px ${theme.font}`];
  context.fillText(drawing.title, MARGIN, MARGIN + 14, WIDTH);
  [context.fillStyle, context.font] = [theme.muted, `12px ${theme.font}`];
  lines.forEach((line, at) => context.fillText(line, MARGIN, MARGIN + 34 + at * LINE_HEIGHT, WIDTH));
  return new Uint8Array(await (await picture.convertToBlob()).arrayBuffer());
}

export function savePng(chart: Captioned, name: string, page?: number): Promise<void> {
  const shown = page === undefined ? chart : pagingOf(chart).pageAt(page);
  return saveFile(async () => call('saveChart', { name, png: await renderPng(chart, shown) }));
}
