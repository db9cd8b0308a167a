// Trunk calls these while it downloads and starts the program.
export default () => ({
  onStart() {
    if (!document.createElement("canvas").getContext("webgl2")) {
      gridwalkHost.stop("gridwalk needs WebGL2, which this browser lacks or has switched off. Turn on hardware acceleration, or try another browser.");
    }
  },
  onProgress({ current, total }) {
    if (total) document.querySelector("progress").value = current / total;
  },
  onFailure(error) {
    // The window's event loop leaves `main` by throwing, which is no failure.
    if (!String(error).includes("control flow")) gridwalkHost.stop(`gridwalk could not be loaded: ${error}`);
  },
});
