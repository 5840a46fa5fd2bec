import { app, Menu, nativeTheme, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../model/ipc/bridge.ts';
import { REPORT_FORMATS, type ReportFormat, type Theme } from '../model/ipc/calls.ts';
import { weirVersion } from '../system/paths.ts';
import { showDataFolder } from './desktop-handlers.ts';
import { notify } from './gateway.ts';
import { chooseTheme } from './theme.ts';
import { ICON_PATH } from './window.ts';

const isMac = process.platform === 'darwin';
const separator: Item = { type: 'separator' };

export function buildMenu(window: BrowserWindow): Menu {
  const command = (id: MenuCommand, label: string, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    click: () => notify(window, { type: 'command', command: id }),
  });
  const report = (format: ReportFormat): Item => command(`report-${format}`, `${REPORT_FORMATS[format]}…`);
  const theme = (choice: Theme, label: string): Item => ({
    id: `theme-${choice}`,
    label,
    type: 'radio',
    checked: nativeTheme.themeSource === choice,
    click: () => chooseTheme(window, choice),
  });

  const file: Item[] = [
    command('go-setup', 'New Run', 'CmdOrCtrl+N'),
    command('new-experiment', 'New Experiment…', 'CmdOrCtrl+Shift+N'),
    command('open', 'Open Kernel or Experiment…', 'CmdOrCtrl+O'),
    command('go-capture', 'Capture from a Program…'),
    command('save', 'Save', 'CmdOrCtrl+S'),
    command('save-as', 'Save As…', 'CmdOrCtrl+Shift+S'),
    separator,
    { label: 'Save Report', submenu: (Object.keys(REPORT_FORMATS) as ReportFormat[]).map(report) },
    command('export', 'Export Runs…', 'CmdOrCtrl+E'),
    command('import', 'Import Runs…', 'CmdOrCtrl+Shift+O'),
    { label: 'Show Data Folder', click: showDataFolder },
    separator,
    isMac ? { role: 'close' } : { role: 'quit', accelerator: 'Ctrl+Q' },
  ];
  const view: Item[] = [
    command('go-home', 'Start', 'CmdOrCtrl+1'),
    command('go-history', 'History', 'CmdOrCtrl+2'),
    command('go-compare', 'Compare', 'CmdOrCtrl+3'),
    command('go-devices', 'Devices', 'CmdOrCtrl+4'),
    command('go-editor', 'Editor', 'CmdOrCtrl+5'),
    command('find', 'Find', 'CmdOrCtrl+F'),
    command('back', 'Back', isMac ? 'Cmd+[' : 'Alt+Left'),
    separator,
    { label: 'Theme', submenu: [theme('system', 'System'), theme('light', 'Light'), theme('dark', 'Dark')] },
    ...(['zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'] as const).map((role) => ({ role })),
  ];
  const run = [
    command('run', 'Run', 'CmdOrCtrl+Enter'),
    command('why', 'Why?', 'CmdOrCtrl+Shift+Enter'),
    command('cancel', 'Cancel', 'CmdOrCtrl+.'),
  ];
  const help: Item[] = [command('shortcuts', 'Keyboard Shortcuts', 'CmdOrCtrl+/'), { role: 'about' }];

  app.setAboutPanelOptions({ applicationName: 'Weir', applicationVersion: weirVersion, iconPath: ICON_PATH });
  return Menu.buildFromTemplate([
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    { label: '&File', submenu: file },
    { role: 'editMenu', label: '&Edit' },
    { label: '&View', submenu: view },
    { label: '&Run', submenu: run },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    { role: 'help', label: '&Help', submenu: help },
  ]);
}
