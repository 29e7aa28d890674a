#if UNITY_5_3_OR_NEWER
namespace Repwright
{
    /// <summary>Converts between a design's axes, which have z up, and Unity's, which have y up and are left-handed.</summary>
    public static class UnityConversions
    {
        /// <summary>Keeps both axes.</summary>
        public static UnityEngine.Vector2 ToUnity(this Vec2 v) => new UnityEngine.Vector2((float)v.X, (float)v.Y);

        /// <summary>Swaps y and z.</summary>
        public static UnityEngine.Vector3 ToUnity(this Vec3 v) => new UnityEngine.Vector3((float)v.X, (float)v.Z, (float)v.Y);

        /// <summary>Gives the rotation that turns converted vectors alike.</summary>
        public static UnityEngine.Quaternion ToUnity(this Quat q) => new UnityEngine.Quaternion((float)-q.X, (float)-q.Z, (float)-q.Y, (float)q.W);

        /// <inheritdoc cref="ToUnity(Quat)"/>
        public static UnityEngine.Quaternion ToUnity(this Rotator r) => r.ToQuat().ToUnity();

        /// <summary>Undoes <see cref="ToUnity(Vec2)"/>.</summary>
        public static Vec2 ToDesign(this UnityEngine.Vector2 v) => new Vec2(v.x, v.y);

        /// <summary>Undoes <see cref="ToUnity(Vec3)"/>.</summary>
        public static Vec3 ToDesign(this UnityEngine.Vector3 v) => new Vec3(v.x, v.z, v.y);

        /// <summary>Undoes <see cref="ToUnity(Quat)"/>.</summary>
        public static Quat ToDesign(this UnityEngine.Quaternion q) => new Quat(-q.x, -q.z, -q.y, q.w);
    }
}
#endif
