// `npm run build:wasm`: rebuilds the committed module from the C++.
import { updatePrebuilt } from './lib/module.js';
import { main } from './lib/shell.js';

await main(updatePrebuilt);
