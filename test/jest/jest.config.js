module.exports = {
  transform: { '\\.js$': ['babel-jest', { presets: [['@babel/preset-env', { targets: { node: 'current' } }]] }] },
  // Jest leaves node_modules alone unless told, and Tickwise is ES modules.
  transformIgnorePatterns: ['/node_modules/(?!tickwise/)'],
};
