import { Chart } from 'chart.js';
import type { AnyChart } from '../../app/present/charts/any-chart.ts';
import { saveFile } from '../state/actions.ts';
import { call } from '../state/bridge.ts';
import { drawingOf } from './draw-results.ts';
import type { Drawing } from './drawing.ts';
import { currentLook } from './look.ts';

const WIDTH = 1000;
const MARGIN = 20;
const PIXEL_RATIO = 2;

interface Caption {
  title: string;
  subtitle: string;
}

/** Draws the chart afresh with a caption and a background, so that the picture stands alone. */
async function renderPng(drawing: Drawing, { title, subtitle }: Caption): Promise<Uint8Array<ArrayBuffer>> {
  const look = currentLook();
  const plot = Object.assign(document.createElement('canvas'), { width: WIDTH, height: drawing.height });
  const config = drawing.config();
  const options = { ...config.options, responsive: false, devicePixelRatio: PIXEL_RATIO };
  const chart = new Chart(plot, { ...config, options });

  const top = MARGIN + 48;
  const [width, height] = [WIDTH + 2 * MARGIN, top + drawing.height + MARGIN];
  const picture = new OffscreenCanvas(width * PIXEL_RATIO, height * PIXEL_RATIO);
  const context = picture.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.scale(PIXEL_RATIO, PIXEL_RATIO);
  context.fillStyle = look.surface;
  context.fillRect(0, 0, width, height);
  context.drawImage(plot, MARGIN, top, WIDTH, drawing.height);
  chart.destroy();

  [context.fillStyle, context.font] = [look.text, `600 16px ${Chart.defaults.font.family}`];
  context.fillText(title, MARGIN, MARGIN + 14, WIDTH);
  [context.fillStyle, context.font] = [look.muted, `12px ${Chart.defaults.font.family}`];
  context.fillText(subtitle, MARGIN, MARGIN + 34, WIDTH);
  return new Uint8Array(await (await picture.convertToBlob()).arrayBuffer());
}

export function savePng(chart: AnyChart | Drawing, name: string, caption: Caption, page?: number): Promise<void> {
  const drawing = 'kind' in chart ? drawingOf(chart, currentLook(), page) : chart;
  return saveFile(async () => call('saveChart', { name, png: await renderPng(drawing, caption) }));
}
