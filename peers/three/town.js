// The town in three.js: an InstancedMesh for each model, a SkinnedMesh for each villager, and Lambert's light.
// What is out of view is skipped, and the rest drawn from near to far. A tuned plan adds coarser versions
// of distant meshes, and a material without lamps for what none reaches.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

// With these two, a PointLight fades much as Cabinet's lamp does.
const LAMP_DECAY = 1.5;
const LAMP_SCALE = 0.11;
// How far a limb swings out of a villager's box.
const SWING = 0.3;
const UP = new THREE.Vector3(0, 1, 0);

const vector = (parts) => new THREE.Vector3(...parts);
const color = (parts) => new THREE.Color().setRGB(...parts, THREE.SRGBColorSpace);

export async function build(plan) {
  const renderer = new THREE.WebGLRenderer({ antialias: false, powerPreference: "high-performance" });
  renderer.setSize(...plan.size);
  const { fovDegrees, near, far } = plan.camera;
  const camera = new THREE.PerspectiveCamera(fovDegrees, plan.size[0] / plan.size[1], near, far);
  const scene = new THREE.Scene();
  const lamps = light(scene, plan);
  const loaded = await Promise.all(plan.models.map((model) => Model.load(model, scene, plan)));
  const models = Object.fromEntries(loaded.map((model) => [model.name, model]));
  const things = plan.props.map(({ kind, position, turn, scale }) =>
    new Thing(models[kind.toLowerCase()], scale).place(vector(position), turn, lamps));
  const villagers = plan.villagers.map((it) => new Villager(it, models, scene, plan.gait));
  things.push(...villagers.flatMap((it) => it.things));

  const [frustum, toClip, reach] = [new THREE.Frustum(), new THREE.Matrix4(), new THREE.Sphere()];
  const leewayPerUnit = (plan.leewayPixels * 2 * Math.tan((fovDegrees * Math.PI) / 360)) / plan.size[1];
  let seconds = 0;

  function drawNextFrame() {
    seconds += plan.tickSeconds;
    const { rate, distance, height, target } = plan.camera;
    camera.position.set(Math.sin(rate * seconds) * distance, height, Math.cos(rate * seconds) * distance);
    camera.lookAt(...target);
    camera.updateMatrixWorld();
    frustum.setFromProjectionMatrix(toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    for (const lamp of lamps) lamp.visible = frustum.intersectsSphere(reach.set(lamp.position, lamp.distance));
    for (const villager of villagers) villager.walk(plan.tickSeconds, lamps);

    const visible = things.filter((thing) => frustum.intersectsBox(thing.box));
    for (const thing of visible) thing.measure(camera.position);
    visible.sort((a, b) => a.farSide - b.farSide);
    for (const model of loaded) model.clear();
    visible.forEach((thing, order) => {
      const leeway = plan.isTuned ? (leewayPerUnit * thing.depth) / thing.scale : 0;
      thing.show(thing.model.version(leeway), !plan.isTuned || thing.isLamplit, order);
    });
    renderer.render(scene, camera);
  }
  return { renderer, drawNextFrame };
}

// Returns the lamps.
function light(scene, plan) {
  scene.background = color(plan.sky);
  scene.fog = new THREE.FogExp2(color(plan.sky), Math.sqrt(plan.fogHalvings * Math.LN2) / plan.camera.far);
  const [above, below] = [1.15, 0.45].map((share) => color(plan.ambient).multiplyScalar(share));
  const sun = new THREE.DirectionalLight(color(plan.sun.color), Math.PI);
  sun.position.copy(vector(plan.sun.direction).negate());
  const { reach, brightness, places } = plan.lamps;
  const intensity = Math.PI * brightness * LAMP_SCALE * reach ** LAMP_DECAY;
  const lamps = places.map((place) => {
    const lamp = new THREE.PointLight(color(plan.lamps.color), intensity, reach, LAMP_DECAY);
    lamp.position.set(...place);
    return lamp;
  });
  scene.add(new THREE.HemisphereLight(above, below, Math.PI), sun, ...lamps);
  return lamps;
}

class Model {
  static async load({ file, versions }, scene, plan) {
    const gltf = await new GLTFLoader().loadAsync(`/assets/${file}`);
    const name = file.split(".")[0];
    const props = plan.props.filter((it) => it.kind.toLowerCase() === name).length;
    return new Model(name, gltf, versions, scene, props || plan.villagers.length);
  }

  constructor(name, gltf, versions, scene, capacity) {
    Object.assign(this, { name, gltf, versions, scene, capacity, batches: new Map() });
    const { geometry, material: { map }, isSkinnedMesh } = gltf.scene.getObjectByProperty("isMesh", true);
    map.minFilter = THREE.LinearMipmapNearestFilter;
    this.box = geometry.boundingBox.clone().expandByScalar(isSkinnedMesh ? SWING : 0);
    this.geometries = versions.map(({ indices }) => geometry.clone().setIndex(indices));
    const lambert = () => new THREE.MeshLambertMaterial({ map, vertexColors: true });
    [this.lamplit, this.sunlit] = [lambert(), lambert()];
    this.sunlit.onBeforeCompile = (shader) => {
      const lights = THREE.ShaderChunk.lights_fragment_begin.replaceAll("NUM_POINT_LIGHTS", "0");
      shader.fragmentShader = shader.fragmentShader.replace("#include <lights_fragment_begin>", lights);
    };
  }

  version(leeway) {
    let version = 0;
    while (this.versions[version + 1]?.error < leeway) version++;
    return version;
  }

  clear() {
    for (const batch of this.batches.values()) batch.visible = false;
  }

  add(matrix, version, isLamplit, order) {
    const key = 2 * version + isLamplit;
    if (!this.batches.has(key)) {
      const material = isLamplit ? this.lamplit : this.sunlit;
      const batch = new THREE.InstancedMesh(this.geometries[version], material, this.capacity);
      batch.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
      Object.assign(batch, { visible: false, frustumCulled: false, matrixAutoUpdate: false });
      this.batches.set(key, batch);
      this.scene.add(batch);
    }
    const batch = this.batches.get(key);
    if (!batch.visible) {
      Object.assign(batch, { visible: true, count: 0, renderOrder: order });
      batch.instanceMatrix.needsUpdate = true;
    }
    batch.setMatrixAt(batch.count++, matrix);
  }
}

// One instance of a model.
class Thing {
  static spare = new THREE.Vector3();

  constructor(model, scale) {
    Object.assign(this, { model, scale, matrix: new THREE.Matrix4(), box: new THREE.Box3() });
    Object.assign(this, { isLamplit: false, depth: 0, farSide: 0 });
  }

  place(position, turn, lamps) {
    this.matrix.makeRotationAxis(UP, turn).scale(Thing.spare.setScalar(this.scale)).setPosition(position);
    this.box.copy(this.model.box).applyMatrix4(this.matrix);
    this.isLamplit = lamps.some((lamp) => this.box.distanceToPoint(lamp.position) < lamp.distance);
    return this;
  }

  // The order goes by the furthest corner, which puts the ground after what stands on it.
  measure(eye) {
    const { min, max } = this.box;
    const [x, z] = [Math.max(eye.x - min.x, max.x - eye.x), Math.max(eye.z - min.z, max.z - eye.z)];
    this.farSide = x * x + z * z + Math.max(eye.y - min.y, max.y - eye.y) ** 2;
    this.depth = this.box.distanceToPoint(eye);
  }

  show(version, isLamplit, order) {
    this.model.add(this.matrix, version, isLamplit, order);
  }
}

class Villager extends Thing {
  constructor(state, models, scene, gait) {
    super(models[state.kind.toLowerCase()], 1);
    Object.assign(this, { gait, speed: state.speed, strides: state.strides, corners: state.corners.map(vector) });
    [this.position, this.heading] = [vector(state.position), vector(state.heading)];
    this.things = state.has_cart ? [this, new Thing(models.cart, 1)] : [this];
    this.root = clone(this.model.gltf.scene);
    this.root.matrixAutoUpdate = false;
    this.root.matrix = this.matrix;
    this.mesh = this.root.getObjectByProperty("isSkinnedMesh", true);
    this.mesh.frustumCulled = false;
    this.mixer = new THREE.AnimationMixer(this.root);
    this.mixer.clipAction(THREE.AnimationClip.findByName(this.model.gltf.animations, gait.clip)).play();
    // Only those in view are posed.
    const update = this.root.updateMatrixWorld.bind(this.root);
    this.root.updateMatrixWorld = () => this.root.visible && update(true);
    scene.add(this.root);
  }

  // As `Villager::walk` in the plan.
  walk(seconds, lamps) {
    if (this.position.distanceTo(this.corners[0]) < this.gait.stride) this.corners.push(this.corners.shift());
    const way = Thing.spare.subVectors(this.corners[0], this.position).normalize();
    this.heading.lerp(way, this.gait.turnRate * seconds).normalize();
    this.position.addScaledVector(this.heading, this.speed * seconds);
    this.strides += (this.speed * seconds) / this.gait.stride;
    for (const thing of this.things) thing.place(this.position, Math.atan2(this.heading.x, this.heading.z), lamps);
    this.root.visible = false;
  }

  show(version, isLamplit, order) {
    this.root.visible = true;
    this.mesh.geometry = this.model.geometries[version];
    this.mesh.material = isLamplit ? this.model.lamplit : this.model.sunlit;
    this.mesh.renderOrder = order;
    this.mixer.setTime(this.strides);
  }
}
