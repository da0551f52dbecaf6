import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
} from 'chart.js';
import { getThemeColour } from './theme';

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
);

const { defaults } = Chart;
defaults.animation = false;
defaults.maintainAspectRatio = false;
defaults.locale = 'en-GB';
defaults.font.family = getComputedStyle(document.body).fontFamily;
defaults.font.size = 11;
defaults.plugins.legend.display = false;
Object.assign(defaults.plugins.legend.labels, { boxWidth: 10, boxHeight: 10 });

/** Sets the Chart.js default colours from the current theme. */
export function applyChartTheme(): void {
  defaults.color = getThemeColour('--text-muted');
  defaults.borderColor = getThemeColour('--border');
  Object.assign(defaults.plugins.tooltip, {
    backgroundColor: getThemeColour('--text'),
    titleColor: getThemeColour('--surface'),
    bodyColor: getThemeColour('--surface'),
    boxPadding: 3,
  });
}
