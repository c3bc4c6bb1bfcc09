// Piscina would `require` the thread's ES module, and Node aborts the process if a thread is ended in mid-require.
const thread = import('./extract-thread.js');

module.exports = async ({ name, task }) => (await thread)[name](task);
