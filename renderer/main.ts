import './no-eval.ts';
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/patterns.css';
import { mount } from 'svelte';
import { wordHintsForWindow } from '../app/model/hint.ts';
import App from './App.svelte';

wordHintsForWindow();
// A canvas does not redraw when its font arrives.
await document.fonts.load('12px "Inter Variable"');
mount(App, { target: document.body });
