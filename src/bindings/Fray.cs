// Fray for C#: plays the battles of a pack through the native library libfray-1.
// Copy this one file into your project. The manual's page "In your game" has an example.
//
// It uses no callbacks, no reflection and no unsafe code, so it suits ahead-of-time compilers such as IL2CPP.
// A Session is for one thread at a time. A Pack may start sessions on several threads at once.
//
// SPDX-License-Identifier: MIT

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

namespace Fray
{
    /// <summary>What went wrong. These are the values of FrayError in C.</summary>
    public enum ErrorCode
    {
        Syntax, Format, Limit, Unknown, Pack, Input, Refused, Rule, Differs, NoMemory,
    }

    /// <summary>Bad input, an illegal answer, or a rule that failed. The message names the place.</summary>
    public sealed class FrayException : Exception
    {
        public ErrorCode Code { get; }

        internal FrayException(ErrorCode code, string message) : base(message)
        {
            Code = code;
        }
    }

    /// <summary>A game's rules and content. Load it once, and start any number of battles from it.</summary>
    public sealed class Pack : IDisposable
    {
        readonly Handle handle;

        /// <param name="data">The contents of a .fray.json file.</param>
        public Pack(byte[] data)
        {
            if (data == null)
                throw new ArgumentNullException(nameof(data));
            IntPtr error = IntPtr.Zero;
            handle = new Handle(Native.fray_pack_new_from_data(data, (UIntPtr)data.Length, ref error));
            Native.ThrowIf(error);
        }

        /// <summary>Starts a battle, and plays it as far as a person's question or its end.</summary>
        /// <param name="encounter">The id of an encounter or a campaign.</param>
        /// <param name="seed">Seeds the dice.</param>
        /// <param name="setup">The game's own line-up, levels and bag, as JSON; or null.</param>
        public Session Start(string encounter, ulong seed, string setup = null)
        {
            IntPtr error = IntPtr.Zero;
            IntPtr session = Native.fray_session_new_with_setup(
                handle, Native.ToUtf8(encounter), seed, Native.ToUtf8(setup), ref error);
            Native.ThrowIf(error);
            return new Session(session);
        }

        /// <summary>The sessions that it has started go on without it.</summary>
        public void Dispose() => handle.Dispose();
    }

    /// <summary>One battle. Read its events until there are none, answer the question, and read again.</summary>
    public sealed class Session : IDisposable
    {
        readonly Handle handle;

        internal Session(IntPtr session)
        {
            handle = new Handle(session);
        }

        /// <summary>Goes on with a battle from the text that Save gave.</summary>
        public static Session Resume(string save)
        {
            IntPtr error = IntPtr.Zero;
            IntPtr session = Native.fray_session_new_from_json(Native.ToUtf8(save), ref error);
            Native.ThrowIf(error);
            return new Session(session);
        }

        /// <summary>Whether there will be no more questions. Events may still be waiting.</summary>
        public bool Finished => Native.fray_session_get_finished(handle) != 0;

        /// <summary>Whether this is a stage of a campaign that has been won, and another follows.</summary>
        public bool HasNextStage => Native.fray_session_has_next_stage(handle) != 0;

        /// <summary>The next thing that has happened, or null when all have been taken.</summary>
        public Json NextEvent()
        {
            string line = Native.TakeString(Native.fray_session_next_event(handle));
            return line == null ? null : Json.Parse(line);
        }

        /// <summary>Answers the question with an option's id. An illegal answer throws, and changes nothing.</summary>
        public void Choose(string option)
        {
            IntPtr error = IntPtr.Zero;
            Native.fray_session_choose(handle, Native.ToUtf8(option), ref error);
            Native.ThrowIf(error);
        }

        /// <summary>The replay so far, which is also a saved game.</summary>
        public string Save()
        {
            IntPtr error = IntPtr.Zero;
            IntPtr text = Native.fray_session_to_json(handle, ref error);
            Native.ThrowIf(error);
            return Native.TakeString(text);
        }

        /// <summary>Starts the campaign's next stage with what this one has left behind.</summary>
        public Session NextStage()
        {
            IntPtr error = IntPtr.Zero;
            IntPtr session = Native.fray_session_next_stage(handle, ref error);
            Native.ThrowIf(error);
            return new Session(session);
        }

        public void Dispose() => handle.Dispose();
    }

    /// <summary>An event, or a part of one. What is not there reads as null, NaN, false or empty, so look-ups
    /// chain, as in e["options"][0]["id"].Text.</summary>
    public sealed class Json : IEnumerable<Json>
    {
        static readonly Json Nothing = new Json();
        List<Json> items;
        Dictionary<string, Json> members;

        public string Text { get; private set; }
        public double Number { get; private set; } = double.NaN;
        public bool IsTrue { get; private set; }

        /// <summary>Of a list.</summary>
        public int Count => items == null ? 0 : items.Count;
        public Json this[int index] => index >= 0 && index < Count ? items[index] : Nothing;
        public IEnumerator<Json> GetEnumerator() => (items ?? new List<Json>()).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Of a map.</summary>
        public IEnumerable<string> Keys => (members ?? new Dictionary<string, Json>()).Keys;
        public Json this[string key] => members != null && members.ContainsKey(key) ? members[key] : Nothing;

        // This reads only what the library writes, so it looks for no mistakes.
        internal static Json Parse(string text)
        {
            int at = 0;
            return Read(text, ref at);
        }

        static char SkipSeparators(string text, ref int at)
        {
            while (" ,:".IndexOf(text[at]) >= 0)
                at++;
            return text[at];
        }

        static Json Read(string text, ref int at)
        {
            var json = new Json();
            char first = SkipSeparators(text, ref at);

            if (first == '"') {
                json.Text = ReadString(text, ref at);
            } else if (first == '[') {
                json.items = new List<Json>();
                for (at++; SkipSeparators(text, ref at) != ']';)
                    json.items.Add(Read(text, ref at));
                at++;
            } else if (first == '{') {
                json.members = new Dictionary<string, Json>();
                for (at++; SkipSeparators(text, ref at) != '}';) {
                    string key = ReadString(text, ref at);
                    json.members[key] = Read(text, ref at);
                }
                at++;
            } else {
                string word = text.Substring(at, text.IndexOfAny(new[] { ' ', ',', ']', '}' }, at) - at);
                at += word.Length;
                json.IsTrue = word == "true";
                if (!char.IsLetter(first))
                    json.Number = double.Parse(word, NumberStyles.Float, CultureInfo.InvariantCulture);
            }
            return json;
        }

        static string ReadString(string text, ref int at)
        {
            var read = new StringBuilder();

            for (at++; text[at] != '"'; at++) {
                if (text[at] != '\\') {
                    read.Append(text[at]);
                } else if (text[++at] == 'u') {
                    read.Append((char)Convert.ToInt32(text.Substring(at + 1, 4), 16));
                    at += 4;
                } else {
                    int escape = "bfnrt".IndexOf(text[at]);
                    read.Append(escape >= 0 ? "\b\f\n\r\t"[escape] : text[at]);
                }
            }
            at++;
            return read.ToString();
        }
    }

    // Frees a native object once: when it is disposed of, or else collected.
    sealed class Handle : SafeHandle
    {
        public Handle(IntPtr pointer) : base(IntPtr.Zero, true)
        {
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.fray_free_object(handle);
            return true;
        }
    }

    static class Native
    {
        // The runtime adds .so, .dll or .dylib.
        const string Library = "libfray-1";
        const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr fray_pack_new_from_data(byte[] data, UIntPtr length, ref IntPtr error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr fray_session_new_with_setup(
            Handle pack, byte[] encounter, ulong seed, byte[] setup, ref IntPtr error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr fray_session_new_from_json(byte[] text, ref IntPtr error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr fray_session_next_stage(Handle session, ref IntPtr error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int fray_session_get_finished(Handle session);
        [DllImport(Library, CallingConvention = C)]
        public static extern int fray_session_has_next_stage(Handle session);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr fray_session_next_event(Handle session);
        [DllImport(Library, CallingConvention = C)]
        public static extern int fray_session_choose(Handle session, byte[] choice, ref IntPtr error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr fray_session_to_json(Handle session, ref IntPtr error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void fray_free_object(IntPtr pointer);
        [DllImport(Library, CallingConvention = C)]
        static extern void fray_free_string(IntPtr text);
        [DllImport(Library, CallingConvention = C)]
        static extern void fray_free_error(IntPtr error);

        // Strings cross as bytes, since runtimes differ in how they would encode them.
        public static byte[] ToUtf8(string text)
        {
            if (text != null && text.IndexOf('\0') >= 0)
                throw new ArgumentException("The text holds a null character.");
            return text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        }

        static string FromUtf8(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0)
                length++;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        public static string TakeString(IntPtr text)
        {
            string taken = text == IntPtr.Zero ? null : FromUtf8(text);
            fray_free_string(text);
            return taken;
        }

        // A GError is a 32-bit domain, a 32-bit code, and a pointer to its message.
        public static void ThrowIf(IntPtr error)
        {
            if (error == IntPtr.Zero)
                return;
            var code = (ErrorCode)Marshal.ReadInt32(error, 4);
            string message = FromUtf8(Marshal.ReadIntPtr(error, 8));
            fray_free_error(error);
            throw new FrayException(code, message);
        }
    }
}
