// The player owns this type. In the package, the build writes its declaration in place of this one.
export type { Scene } from '../../../formats/pictures/player/scene.js';
