import { app } from 'electron';

/**
 * Electron grants every permission by default, in each session. Some web APIs ask for one and others only check it,
 * so both handlers are needed. Must run before the app is ready.
 */
export function denyPermissions(): void {
  app.on('session-created', (session) => {
    session.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
    session.setPermissionCheckHandler(() => false);
  });
}
