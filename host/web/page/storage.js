// A player's files. All are read from IndexedDB at the start, so that the host never waits for one.

var cabinetStorage = (() => {
  // A browser may never answer, and then the game starts without.
  const PATIENCE_MILLISECONDS = 4000;
  const files = new Map();
  let database, otherTabs, hasTrouble = false, onTrouble = () => {};

  const answerTo = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  function noteTrouble() {
    hasTrouble = true;
    onTrouble();
  }

  function remember(path, bytes) {
    files.delete(path);
    if (bytes) files.set(path, bytes);
  }

  // Other sites may share this origin, and so the database. A game's files are KIND/NAME.ENDING or in KIND/NAME/.
  async function load(names) {
    const isWanted = (path) => !path.includes("/") || names.includes(path.split(/[/.]/)[1]);
    const request = indexedDB.open("cabinet", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    const opened = await answerTo(request);
    const store = opened.transaction("files").objectStore("files");
    const paths = (await answerTo(store.getAllKeys())).filter(isWanted);
    const contents = await Promise.all(paths.map((path) => answerTo(store.get(path))));
    return { opened, isWanted, found: paths.map((path, index) => [path, contents[index]]) };
  }

  return {
    // `names` are the file names of the site's games.
    async open(names) {
      try {
        const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE_MILLISECONDS));
        const { opened, isWanted, found } = await Promise.race([load(names), tooLate]);
        found.forEach(([path, bytes]) => remember(path, bytes));
        database = opened;
        otherTabs = new BroadcastChannel("cabinet");
        otherTabs.onmessage = ({ data: [path, bytes] }) => isWanted(path) && remember(path, bytes);
      } catch {
        noteTrouble();
      }
    },

    watch(listener) {
      onTrouble = listener;
      if (hasTrouble) listener();
    },

    read: (path) => files.get(path),
    paths: () => [...files.keys()],

    write(path, bytes) {
      remember(path, bytes);
      try {
        const transaction = database.transaction("files", "readwrite");
        const store = transaction.objectStore("files");
        transaction.onabort = noteTrouble;
        bytes ? store.put(bytes, path) : store.delete(path);
        // The page may be closing, and never get to commit it by itself.
        transaction.commit();
        otherTabs.postMessage([path, bytes]);
      } catch {
        queueMicrotask(noteTrouble);
      }
    },
  };
})();
