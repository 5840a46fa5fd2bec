// npm run build: brings dist/ up to date. `--headless` leaves out the window.
import { main } from './setup/messages.mjs';
import { prepare } from './setup/prepare.mjs';

await main(async () => {
  await prepare(process.argv.includes('--headless') ? ['headless'] : ['headless', 'window']);
});
