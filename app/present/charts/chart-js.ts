// The one module that loads chart.js.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
} from 'chart.js';
import { MatrixController, MatrixElement } from 'chartjs-chart-matrix';

Chart.register(BarController, LineController, ScatterController, MatrixController);
Chart.register(BarElement, LineElement, PointElement, MatrixElement);
Chart.register(CategoryScale, LinearScale, LogarithmicScale, Legend);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.locale = 'en-US';
Chart.defaults.plugins.legend.display = false;

export { Chart };
