//! Generated C functions call this module to do their work. No error or panic crosses into C: each
//! becomes a message that the caller can fetch with [`last_error`].

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use crate::{Error, OptionDescriptor, Options, Scalar, Shape, Value};

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = const { RefCell::new(None) };
}

/// Runs `body`, and keeps its error or panic as the thread's last error.
pub fn guard<T>(body: impl FnOnce() -> Result<T, Error>) -> Option<T> {
    let result = panic::catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|payload| Err(Error::new(format!("panic: {}", panic_message(&*payload)))));
    let message = result.as_ref().err().map(|error| error.to_string().replace('\0', "\\0"));
    // This fails only while the thread is exiting, when nobody can ask for the message.
    let _ =
        LAST_ERROR.try_with(|last| last.replace(message.and_then(|text| CString::new(text).ok())));
    result.ok()
}

/// The text that a caught panic was raised with.
pub fn panic_message(payload: &(dyn std::any::Any + Send)) -> &str {
    let owned = || payload.downcast_ref::<String>().map(String::as_str);
    payload.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("no message")
}

/// Why this thread's latest call failed, or null. Valid until the thread's next call.
#[must_use]
pub fn last_error() -> *const c_char {
    let message = LAST_ERROR.try_with(|last| last.borrow().as_deref().map(CStr::as_ptr));
    message.ok().flatten().unwrap_or(ptr::null())
}

/// Default options on the heap, or null.
#[must_use]
pub fn new_options<O: Options>() -> Option<Box<O>> {
    guard(|| O::try_default().map(Box::new))
}

/// Frees options; null is fine.
pub fn destroy_options<O: Options>(options: Option<Box<O>>) {
    guard(|| {
        drop(options);
        Ok(())
    });
}

/// A copy of the options behind a pointer that may be null.
pub fn copy_options<O: Options>(options: Option<&O>) -> Result<O, Error> {
    options.cloned().ok_or_else(null_options::<O>)
}

/// Sets a plain option, or an optional text that null clears.
///
/// # Safety
///
/// `value` meets [`Argument::read`]'s requirement.
pub unsafe fn set<O: Options>(options: Option<&mut O>, flag: &str, value: impl Argument) -> bool {
    assign(options, flag, |option| match option.shape {
        Shape::Optional if value.is_null() => Ok(Vec::new()),
        // SAFETY: the caller vouches for `value`.
        _ => Ok(vec![unsafe { value.read(option.scalar) }?]),
    })
}

/// Sets an optional number, boolean or enum; null clears it.
///
/// # Safety
///
/// `value` meets [`Argument::read`]'s requirement.
#[must_use]
pub unsafe fn set_optional<O: Options>(
    options: Option<&mut O>,
    flag: &str,
    value: Option<&impl Argument>,
) -> bool {
    assign(options, flag, |option| {
        // SAFETY: the caller vouches for `value`.
        value.into_iter().map(|item| unsafe { item.read(option.scalar) }).collect()
    })
}

/// Replaces a list.
///
/// # Safety
///
/// `values` is null or points to `count` items that meet [`Argument::read`]'s requirement.
pub unsafe fn set_list<O: Options>(
    options: Option<&mut O>,
    flag: &str,
    values: *const impl Argument,
    count: usize,
) -> bool {
    // SAFETY: the caller vouches for `values`.
    assign(options, flag, |option| unsafe { read_array(values, count, option.scalar) })
}

/// Replaces a map.
///
/// # Safety
///
/// `keys` and `values` each meet the requirement of [`set_list`].
pub unsafe fn set_map<O: Options>(
    options: Option<&mut O>,
    flag: &str,
    keys: *const impl Argument,
    values: *const impl Argument,
    count: usize,
) -> bool {
    assign(options, flag, |option| {
        let key = option.key.unwrap_or(Scalar::String);
        // SAFETY: the caller vouches for both arrays.
        let (keys, values) =
            unsafe { (read_array(keys, count, key)?, read_array(values, count, option.scalar)?) };
        Ok(Value::map(keys.iter().zip(&values)).items)
    })
}

/// # Safety
///
/// `items` meets the requirement of [`set_list`].
unsafe fn read_array(
    items: *const impl Argument,
    count: usize,
    scalar: Scalar,
) -> Result<Vec<String>, Error> {
    match count {
        0 => Ok(Vec::new()),
        _ if items.is_null() => Err(Error::new(format!("a list of {count} items is null"))),
        // SAFETY: `items` is not null, so the caller vouches for it and for each item.
        _ => unsafe {
            slice::from_raw_parts(items, count).iter().map(|item| item.read(scalar)).collect()
        },
    }
}

/// Stores the items that `read` gives, or leaves the options as they were.
fn assign<O: Options>(
    options: Option<&mut O>,
    flag: &str,
    read: impl FnOnce(&OptionDescriptor) -> Result<Vec<String>, Error>,
) -> bool {
    let list = O::option_list();
    guard(|| {
        let options = options.ok_or_else(null_options::<O>)?;
        let option = &list.options[list.index_of(flag)?];
        let stored = read(option).map(|items| Value { items }).and_then(|value| {
            option.check(&value)?;
            options.give_option(option.flag, &value)
        });
        stored.map_err(|error| error.in_option(list.owner, option.flag))
    })
    .is_some()
}

fn null_options<O: Options>() -> Error {
    Error::new(format!("the options of `{}` are null", O::option_list().owner))
}

/// A C type that carries one item of an option.
pub trait Argument: Copy {
    /// The item as its Rust type prints it.
    ///
    /// # Safety
    ///
    /// A pointer is null or points to a string that ends in a zero byte.
    unsafe fn read(self, scalar: Scalar) -> Result<String, Error>;

    /// Whether this is a null pointer.
    fn is_null(self) -> bool {
        false
    }
}

macro_rules! plain_arguments {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            unsafe fn read(self, _: Scalar) -> Result<String, Error> {
                Ok(self.to_string())
            }
        }
    )*};
}

plain_arguments!(bool, i16, i64, i128, isize, u16, u32, u64, u128, usize, f32, f64);

/// A `char` of C is one of these types, depending on the platform.
macro_rules! byte_arguments {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            unsafe fn read(self, scalar: Scalar) -> Result<String, Error> {
                Ok(match scalar {
                    Scalar::Char => char::from(self.to_ne_bytes()[0]).to_string(),
                    _ => self.to_string(),
                })
            }
        }
    )*};
}

byte_arguments!(i8, u8);

/// Enums also arrive as `i32`, because C lets a caller pass any number for one.
impl Argument for i32 {
    unsafe fn read(self, scalar: Scalar) -> Result<String, Error> {
        let Scalar::Enum(descriptor) = scalar else { return Ok(self.to_string()) };
        let value = usize::try_from(self).ok().and_then(|index| descriptor.values.get(index));
        value
            .map(|value| value.flag.to_owned())
            .ok_or_else(|| Error::new(format!("{self} is not a value of `{}`", descriptor.name)))
    }
}

impl Argument for *const c_char {
    unsafe fn read(self, scalar: Scalar) -> Result<String, Error> {
        if self.is_null() {
            return Err(Error::new("the string is null"));
        }
        // SAFETY: it is not null, so the caller vouches that it is a C string.
        let text = unsafe { CStr::from_ptr(self) }.to_str();
        let text = text.map_err(|error| Error::new(format!("not UTF-8: {error}")))?;
        scalar.normalize(text, &mut Vec::new())
    }

    fn is_null(self) -> bool {
        <*const c_char>::is_null(self)
    }
}
