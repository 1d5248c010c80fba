/** The width that the art is drawn for, and the focal length at that width. */
export const [BASE_WIDTH, FOCAL] = [160, 70];
/** How far the camera trails the kart, unless that would put the kart below the frame. */
export const TRAIL = 22;
/** At this size, a trailed kart's texels are exactly the frame's pixels. */
export const KART_TEXEL = TRAIL / FOCAL;
