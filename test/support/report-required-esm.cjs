// Preloaded, it names each ES module that a worker thread loads by `require`.
const { writeSync } = require('node:fs');
const Module = require('node:module');
const { isModuleNamespaceObject } = require('node:util').types;
const { isMainThread } = require('node:worker_threads');

const load = Reflect.get(Module.prototype, 'require');
Module.prototype.require = function (name) {
  const exported = load.call(this, name);
  if (!isMainThread && isModuleNamespaceObject(exported)) writeSync(2, `required ES module: ${name}\n`);
  return exported;
};
