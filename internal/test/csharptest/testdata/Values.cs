namespace Testing
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using System.Text;
    using Repwright;

    /// <summary>Converts between a game's values and the JSON of values.go, through public members alone.</summary>
    internal static class Values
    {
        public const BindingFlags Declared = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        /// <summary>Gives the members of a generated class, inherited ones first, in the order of their declarations.</summary>
        public static IEnumerable<T> MembersOf<T>(Type type, Func<Type, IEnumerable<T>> declared) where T : MemberInfo
        {
            if (type == typeof(Replica)) return Enumerable.Empty<T>();
            return MembersOf(type.BaseType, declared).Concat(declared(type).OrderBy(member => member.MetadataToken));
        }

        public static object Encode(object value)
        {
            switch (value)
            {
                case null:
                    return null;
                case byte[] reused:
                    return reused.ToArray();
                case string text:
                    return Encoding.UTF8.GetBytes(text);
                case double number:
                    return BitConverter.DoubleToInt64Bits(number);
                case Replica replica:
                    return replica.Id;
                case IConvertible word:
                    return word.GetTypeCode() == TypeCode.UInt64 ? (long)word.ToUInt64(null) : word.ToInt64(null);
                case IEnumerable items:
                    return items.Cast<object>().Select(Encode).ToArray();
                default:
                    Type type = value.GetType();
                    IEnumerable<object> fields = type.GetFields(Declared).OrderBy(field => field.MetadataToken).Select(field => field.GetValue(value));
                    return fields.Concat(type.GetProperties(Declared).OrderBy(part => part.MetadataToken).Select(part => part.GetValue(value))).Select(Encode).ToArray();
            }
        }

        public static object Decode(Type type, Json sent)
        {
            if (Nullable.GetUnderlyingType(type) != null) return sent.IsNull ? null : Decode(Nullable.GetUnderlyingType(type), sent);
            if (type == typeof(byte[])) return sent.Bytes;
            if (type == typeof(string) || type == typeof(object)) return Encoding.UTF8.GetString(sent.Bytes);
            if (type == typeof(double)) return BitConverter.Int64BitsToDouble(sent.Long);
            if (type == typeof(ulong)) return (ulong)sent.Long;
            if (type.IsEnum) return Enum.ToObject(type, sent.Long);
            if (type.IsPrimitive) return Convert.ChangeType(sent.Long, type, null);
            if (typeof(Replica).IsAssignableFrom(type)) return sent.Long == 0 ? null : Activator.CreateInstance(type, (ulong)sent.Long);
            if (type.Namespace == nameof(Repwright)) return Activator.CreateInstance(type, sent.Items.Select(axis => Decode(typeof(double), axis)).ToArray());

            object made = Activator.CreateInstance(type);
            Type[] inner = type.GenericTypeArguments;
            FieldInfo[] members = type.GetFields(Declared).OrderBy(field => field.MetadataToken).ToArray();
            for (int i = 0; i < sent.Items.Count; i++)
            {
                Json item = sent.Items[i];
                if (made is IList list) list.Add(Decode(inner[0], item));
                else if (made is IDictionary map) map[Decode(inner[0], item.Items[0])] = Decode(inner[1], item.Items[1]);
                else members[i].SetValue(made, Decode(members[i].FieldType, item));
            }
            return made;
        }
    }
}
