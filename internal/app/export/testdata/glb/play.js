// Usage: node play.js FILE.glb SECONDS...
// Prints as JSON what Khronos' validator finds, and where three.js puts the joints and the vertices at each time.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";
import { AnimationMixer, LoopOnce, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const [file, ...times] = process.argv.slice(2);
const bytes = new Uint8Array(readFileSync(file));
const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
const problems = issues.messages.filter((m) => m.severity <= 1).map((m) => `${m.code} at ${m.pointer}: ${m.message}`);

// Node cannot decode pictures; the validator has checked them.
const loader = new GLTFLoader().register(() => ({ name: "no pictures", loadTexture: async () => null }));
const gltf = await loader.parseAsync(bytes.buffer, "");
const nodes = await gltf.parser.getDependencies("node");
const meshes = gltf.scene.getObjectsByProperty("isSkinnedMesh", true);
const mixer = new AnimationMixer(gltf.scene);
const action = mixer.clipAction(gltf.animations[0]).setLoop(LoopOnce);
action.clampWhenFinished = true;

const mostVertices = 100;
const frames = times.map((time) => {
  action.reset().play();
  mixer.setTime(Number(time));
  gltf.scene.updateMatrixWorld(true);
  const vertices = [];
  for (const mesh of meshes) {
    const rest = mesh.geometry.attributes.position;
    for (let i = 0; i < rest.count; i += Math.ceil(rest.count / mostVertices)) {
      vertices.push({ rest: new Vector3().fromBufferAttribute(rest, i), now: mesh.getVertexPosition(i, new Vector3()) });
    }
  }
  return { joints: nodes.map((node) => node.getWorldPosition(new Vector3())), vertices };
});
const { asset, materials, images } = gltf.parser.json;
console.log(JSON.stringify({ problems, frames, asset, materials, images, names: nodes.map((node) => node.name), duration: gltf.animations[0].duration }));
