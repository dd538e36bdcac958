// The package's main file needs Node's globals; this build of it does not.
declare module 'simple-peer/simplepeer.min.js' {
  export { default } from 'simple-peer'
}
