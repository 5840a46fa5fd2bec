export const IS_MAC: boolean = navigator.userAgent.includes('Macintosh');
export const CONTROL_KEY: string = IS_MAC ? '⌘' : 'Ctrl+';
