// biome-ignore-all format: generated
// biome-ignore-all lint: generated
// biome-ignore-all assist: generated
// Written from src/embedding by `UPDATE=1 cargo test --lib generated`. Do not edit.
export const IMAGE_SIDE = 8192;
export const LEVEL_SIDE = 4096;
export const LEGEND_ENTRIES = 4096;
export const PALETTE_COLORS = 256;
export const CYCLE_RANGES = 256;
export const SKY_COLORS = 256;
export const SKY_LAYERS = 16;
export const AFFINE_REACH = 1000000000;
export const STAGE_CALLS = 1048576;
export const TEXT_SCALE = 1024;
export const FONT_ADVANCE = 6;
export const FONT_LINE_HEIGHT = 9;
export const FONT_METRIC = 32768;
export const DEFAULT_SHADE = 0.5;
export const DEFAULT_GRADIENT = [0x3c78e6, 0x96d2ff] as const;
export const DEFAULT_CHECKER = [0x5fb64e, 0x6ec85a] as const;
export const DEFAULT_CHECKER_SIZE = 16;
export const ALIGNMENTS = ['left', 'center', 'right'] as const;
export const CALLS = ['rect', 'line', 'text', 'image'] as const;
export const CYCLE_MODES = ['forward', 'reverse', 'pingpong', 'sine', 'half-sine'] as const;
export const FACES = ['north', 'south', 'east', 'west'] as const;
export const FILTERS = ['nearest', 'smooth'] as const;
export const OUTSIDES = ['wrap', 'clamp', 'transparent'] as const;
export const SHAPES = ['wall', 'sprite', 'door', 'thin'] as const;
export const AFFINE_FIELDS = ['a', 'b', 'c', 'd', 'centerX', 'centerY', 'scrollX', 'scrollY'] as const;
export const CAMERA_FIELDS = ['x', 'y', 'height', 'angle', 'fov', 'horizon'] as const;
export const DRAW_OPTIONS = ['order', 'crop', 'width', 'height', 'flipX', 'flipY', 'opacity'] as const;
export const SPRITE_FIELDS = ['x', 'y', 'z', 'height', 'angle', 'directions', 'frames', 'frame', 'visible', 'flipX'] as const;
export const LAYER_FIELDS = ['repeat', 'lift', 'offset', 'parallax'] as const;
export const TEXT_OPTIONS = ['order', 'scale', 'align', 'outline', 'wrap'] as const;
