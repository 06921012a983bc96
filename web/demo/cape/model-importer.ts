/** Puts a visitor's model in the runner's place. */
import type GUI from 'lil-gui';
import { chooseFile } from '../shared/page/dom.js';
import { setHintMode } from '../shared/page/hint.js';
import type { LiveController } from '../shared/page/live-controller.js';
import { saveRecording } from '../shared/page/route-files.js';
import { announce } from '../shared/page/status.js';
import type { CapeScene } from './cape-scene.js';
import type { CapeView } from './cape-view.js';
import { ImportedModel } from './imported-model.js';
import { addModelControls } from './model-controls.js';
import { readModel } from './read-model.js';

export class ModelImporter {
  readonly #live: LiveController<CapeScene>;
  readonly #view: CapeView;
  readonly #panel: GUI;
  #folder: GUI | undefined;

  constructor(live: LiveController<CapeScene>, view: CapeView, panel: GUI) {
    this.#live = live;
    this.#view = view;
    this.#panel = panel;
    const choose = () => chooseFile('.glb', (file) => this.open(file));
    panel.$children.prepend(panel.add({ choose }, 'choose').name('Open a .glb').domElement);
    live.addEventListener('change', () => {
      if (!this.#folder || live.playback.instance.character instanceof ImportedModel) return;
      this.#folder.destroy();
      this.#folder = undefined;
      setHintMode('model', false);
      if (live.mode === 'recording')
        announce('A route cannot hold a model, so the runner is back.');
    });
  }

  /** A file that cannot be used leaves the page as it was. */
  async open(file: File): Promise<void> {
    try {
      const gltf = await readModel(file, this.#view.renderer);
      this.#show(new ImportedModel(this.#live.playback.world, gltf), file.name);
    } catch (error) {
      announce(`Could not open ${file.name}: ${(error as Error).message}`);
    }
  }

  #show(model: ImportedModel, name: string): void {
    // A route cannot hold a model.
    saveRecording(this.#live);
    if (this.#live.mode === 'replaying') this.#live.endReplay();
    this.#live.playback.instance.setCharacter(model);
    setHintMode('model', true);
    announce(
      model.sheets.length > 0
        ? `Opened ${name}. Drag to turn it, and choose which mesh is cloth.`
        : `Opened ${name}. Nothing in it can be cloth, which needs a thin mesh of its own, such as a cape.`,
    );
    this.#folder?.destroy();
    this.#folder = this.#panel.addFolder('Your model');
    this.#panel.$children.prepend(this.#folder.domElement);
    addModelControls(this.#folder, model, () => this.#live.restartInput());
    this.#panel.open().$children.scrollTo(0, 0);
    this.#view.reframe();
  }
}
